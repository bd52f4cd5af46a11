import { expect, test } from "framestep";
import { dawdle, openBlank } from "../blank/blank.js";

/** Opens a page with a worker that runs `code`. The page notes what the worker posts. */
function openWorker(code, options) {
  const game = openBlank(() => {
    window.startWorker = () =>
      Object.assign(new Worker("../workers/runner.js"), { onmessage: ({ data }) => note(data) });
    window.worker = startWorker();
  }, options);
  if (code) game.eval((source) => worker.postMessage({ source }), code);
  return game;
}

test("an answer arrives before the next frame, however long it takes", () => {
  const game = openWorker("for (let i = 0; i < 3e7; i++); postMessage('done')");
  expect(game.state).toEqual([]);
  game.step();
  expect(game.state).toEqual(["0: done"]);
});

test("a worker's timers and frames follow the ticks", () => {
  const game = openWorker(`
    setInterval(() => postMessage(Date.now() % 1000), 100);
    let frames = 0;
    requestAnimationFrame(function loop() {
      if (++frames === 15) postMessage("frame 15");
      else requestAnimationFrame(loop);
    });`);
  dawdle(game);
  game.step(20);
  expect(game.state).toEqual(["6: 100", "12: 200", "15: frame 15", "18: 300"]);
});

test("a worker that has slept knows the time", () => {
  const game = openWorker();
  game.step(60);
  game.eval(() => worker.postMessage({ source: "postMessage(Math.round(performance.now()))" }));
  game.step();
  expect(game.state).toEqual(["60: 1000"]);
});

test("a search that runs until the clock says stop does the same work each time", () => {
  const search =
    "let nodes = 0; for (const end = Date.now() + 50; Date.now() < end; ) nodes++; postMessage(nodes)";
  const [first, second] = [openWorker(search), openWorker(search)];
  first.step();
  second.step();
  expect(first.state).toHaveLength(1);
  expect(second.state).toEqual(first.state);
});

test("a search does not get longer because earlier ones have put the worker's clock ahead", () => {
  const game = openWorker();
  const search =
    "let nodes = 0; for (const end = Date.now() + 3000; Date.now() < end; ) nodes++; postMessage(nodes)";
  for (let move = 0; move < 3; move++) game.eval((source) => worker.postMessage({ source }), search);
  game.step();
  expect(new Set(game.state)).toEqual(new Set(["0: 7998"]));
});

test("each worker has a random stream of its own", () => {
  const game = openWorker();
  game.eval(() => {
    note(Math.random());
    for (const each of [worker, startWorker()]) each.postMessage({ source: "postMessage(Math.random())" });
  });
  game.step();
  expect(new Set(game.state).size).toBe(3);
});

test("module, blob and nested workers are on game time too", () => {
  const game = openWorker(`
    const inner = new Worker("runner.js");
    inner.onmessage = ({ data }) => postMessage(data);
    inner.postMessage({ source: "setTimeout(() => postMessage('nested'), 100)" });`);
  game.eval(() => {
    new Worker("../workers/module.js", { type: "module", name: "pathfinder" }).onmessage = ({ data }) =>
      note(...data);
    new Worker(URL.createObjectURL(new Blob(["postMessage(Date.now())"]))).onmessage = ({ data }) =>
      note(data);
    new Worker(URL.createObjectURL(new Blob([""])));
  });
  game.step(10);
  expect(game.state).toEqual(["0: hello pathfinder 3", `0: ${Date.UTC(2025, 0, 1)}`, "6: nested"]);
  expect(game.events("escape")).toEqual([]);
});

test("a port to a worker carries messages on fixed ticks", () => {
  const game = openWorker();
  game.eval(() => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ source: "event.ports[0].onmessage = (e) => e.target.postMessage(e.data * 2)" }, [
      port2,
    ]);
    port1.onmessage = ({ data }) => note(data);
    setTimeout(() => [1, 2, 3].map((number) => port1.postMessage(number)), 100);
  });
  game.step(10);
  expect(game.state).toEqual(["6: 2", "6: 4", "6: 6"]);
});

test("an error in a worker fails the step, and names its line", () => {
  const game = openWorker("setTimeout(() => missing(), 50)");
  expect(() => game.step(10)).toThrow(/at tick 3 the game threw ReferenceError: missing is not defined/);
});

test("a worker that cannot start is a failed asset and an error event", () => {
  const game = openBlank(() => {
    new Worker("absent.js").onerror = () => note("error");
  });
  game.step();
  expect(game.state).toEqual(["0: error"]);
  expect(game.events("asset").pop()).toMatchObject({ path: "blank/absent.js", ok: false });
});

test("a worker that has ended says no more", () => {
  const closed = openWorker("setInterval(() => { postMessage('beat'); close(); }, 50)");
  closed.step(10);
  expect(closed.state).toEqual(["3: beat"]);

  const terminated = openWorker("setInterval(() => postMessage('beat'), 50)");
  terminated.step(6);
  terminated.eval(() => worker.terminate());
  terminated.step(10);
  expect(terminated.state).toEqual(["3: beat"]);
});

test("what a worker draws is in the picture of the same tick", () => {
  const game = openWorker();
  game.eval(() => {
    const canvas = document.body.appendChild(document.createElement("canvas")).transferControlToOffscreen();
    const source = `
      const pen = event.data.canvas.getContext("2d");
      let red = 0;
      requestAnimationFrame(function loop() {
        pen.fillStyle = "rgb(" + ++red + ", 0, 0)";
        pen.fillRect(0, 0, 300, 150);
        requestAnimationFrame(loop);
      });`;
    worker.postMessage({ source, canvas }, [canvas]);
  });
  for (const tick of [20, 21, 50]) {
    game.step(tick - game.tick);
    expect(game.pixel(5, 5)).toEqual([tick, 0, 0, 255]);
  }
});
