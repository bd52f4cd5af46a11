// Canvases that are shown by something other than their own element.
import { describe, expect, test } from "framestep";
import { GREEN, openBlank, RED } from "./blank";

/** Paints a canvas red in every tick but the 50th, which is green. */
function animate(canvas, kind) {
  const context = canvas.getContext(kind);
  let tick = 0;
  requestAnimationFrame(function loop() {
    const green = ++tick === 50;
    if (kind === "2d") {
      context.fillStyle = green ? "lime" : "red";
      context.fillRect(0, 0, 40, 40);
    } else {
      context.clearColor(Number(!green), Number(green), 0, 1);
      context.clear(context.COLOR_BUFFER_BIT);
    }
    requestAnimationFrame(loop);
  });
}

function animateInWorker(animate, kind) {
  const source = `onmessage = ({ data }) => (${animate})(...data)`;
  const offscreen = canvas.transferControlToOffscreen();
  new Worker(URL.createObjectURL(new Blob([source]))).postMessage([offscreen, kind], [offscreen]);
}

describe.each([
  ["2d", "observed"],
  ["2d", "all"],
  ["webgl", "observed"],
  ["webgl", "all"],
])("%s under %s", (kind, mode) => {
  test("a transferred canvas that is drawn in a worker shows the latest tick", () => {
    const game = openBlank(() => {}, mode);
    game.eval(`(${animateInWorker})(${animate}, "${kind}")`);
    game.step(50);
    expect(game.pixel(5, 5)).toEqual(GREEN);
    game.step();
    expect(game.pixel(5, 5)).toEqual(RED);
  });
});

test.each(["2d", "webgl"])("a stream gets the frames of a %s canvas that nobody looks at", (kind) => {
  const game = openBlank(() => {});
  game.eval(`(${animate})(canvas, "${kind}")`);
  game.eval(() => {
    const [track] = canvas.captureStream().getTracks();
    window.reader = new MediaStreamTrackProcessor({ track }).readable.getReader();
  });
  game.step(50);
  // A stream takes its frames in real time, so only the last is sure to arrive.
  const color = game.eval(async () => {
    const pen = swatch("red").getContext("2d");
    const read = () => [...pen.getImageData(5, 5, 1, 1).data];
    while (read()[0] > 127) {
      const { value } = await reader.read();
      pen.drawImage(value, 0, 0);
      value.close();
    }
    return read();
  });
  expect(color.map((channel) => channel > 127)).toEqual([false, true, false, true]);
});
