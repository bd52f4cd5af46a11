// Notes start with the number of frames that have run.
import { expect, open, test } from "framestep";
import { expectSteady } from "../animation/steady.js";

const start = (options) => open(".", { state: () => seen, root: "..", width: 100, height: 40, ...options });

test.each([false, true])("a picture shows the last frame that was drawn, with gpu: %s", (gpu) => {
  const game = start({ gpu });
  game.step(100);
  expect(game.pixel(69, 19)).toEqual([100, 0, 0, 255]);
  game.eval("void (draw = () => {})");
  game.step(5);
  expect(game.pixel(0, 0)).toEqual([100, 0, 0, 255]);
  expect(game.events("escape")).toEqual([]);
});

test("the current texture lasts for one tick, and starts clear", () => {
  const game = start();
  game.step(50);
  game.eval(() => {
    let last;
    window.draw = () => {
      const texture = context.getCurrentTexture();
      note(texture === last, texture === context.getCurrentTexture());
      last = texture;
      paint({ loadOp: "load" });
    };
  });
  game.step(2);
  expect(game.state).toEqual(["51: false true", "52: false true"]);
  expect(game.pixel(0, 0)).toEqual([0, 0, 0, 255]);
});

test.each(["bgra8unorm", "rgba8unorm", "rgba16float"])(
  "a premultiplied %s canvas lets the page through",
  (format) => {
    const game = start();
    game.eval((format) => {
      context.configure({ device, format, alphaMode: "premultiplied" });
      window.draw = () => paint({ loadOp: "clear", clearValue: [0.2, 0, 0, 0.2] });
    }, format);
    game.step();
    expect(game.pixel(0, 0)).toEqual([51, 0, 204, 255]);
  },
);

test("promises land in the next tick, and errors when the queue has been waited for", () => {
  const game = start();
  game.eval(() => {
    const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Uint32Array([7]));
    buffer.mapAsync(GPUMapMode.READ).then(() => note(new Uint32Array(buffer.getMappedRange())[0]));
    device.queue.onSubmittedWorkDone().then(() => note("done"));
    device.onuncapturederror = ({ error }) => note(error.constructor.name);
    device.createBuffer({ size: 4, usage: 0 });
    device.lost.then(({ reason }) => note(reason));
    setTimeout(() => device.destroy(), 190);
  });
  expect(game.state).toEqual([]);
  game.step(14);
  expect(game.state).toEqual(["0: 7", "0: done", "8: GPUValidationError", "12: destroyed"]);
});

test("the game's own copy of the canvas is an escape", () => {
  const game = start();
  game.eval(() => void context.canvas.toDataURL());
  expect(game.events("escape")).toMatchObject([{ name: "WebGPU readback" }]);
});

test("pictures and delays change nothing", () => expectSteady(start, 12));
