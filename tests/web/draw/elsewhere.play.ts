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

function animateOffscreen(animate, kind) {
  animate(canvas.transferControlToOffscreen(), kind);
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
  test.each([
    ["in the page", animateOffscreen],
    ["in a worker", animateInWorker],
  ])("a transferred canvas that is drawn %s shows the latest tick", (_where, start) => {
    const game = openBlank(() => {}, mode);
    game.eval(`(${start})(${animate}, "${kind}")`);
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
    const pen = swatch("blue").getContext("2d");
    const show = (frame) => {
      pen.drawImage(frame, 0, 0);
      frame.close();
      window.streamed = [...pen.getImageData(5, 5, 1, 1).data];
    };
    new MediaStreamTrackProcessor({ track }).readable.pipeTo(new WritableStream({ write: show }));
  });
  // A stream takes its frames in real time, and may miss any one of them.
  for (let tries = 0; tries < 600 && !game.eval("window.streamed?.[2] < 127"); tries++) game.realtime(50);
  expect(game.events("escape")).toMatchObject([{ name: "HTMLCanvasElement.captureStream" }]);
  const [red, green, blue] = game.eval("window.streamed");
  expect([Math.max(red, green) > 127, blue > 127]).toEqual([true, false]);
});
