import { expect, test } from "framestep";
import { openBlank } from "../blank/blank.js";

test("a tick runs input, arrivals, timers, frames and idle callbacks in that order", () => {
  const game = openBlank(() => {
    requestIdleCallback(() => note("idle"));
    requestAnimationFrame(() => note("frame"));
    setTimeout(() => note("timer"), 5);
    self.onmessage = () => note("message");
    postMessage("hello");
    self.onkeydown = () => note("input");
  });
  game.tap("Space");
  game.step();
  expect(game.state).toEqual(["0: input", "0: message", "0: timer", "1: frame", "1: idle"]);
});

test("a timer sees its own due time, and chains are clamped to 4 ms after five levels", () => {
  const game = openBlank(() => {
    const chain = () => {
      seen.push(performance.now());
      setTimeout(chain);
    };
    setTimeout(chain, 1);
  });
  game.step();
  expect(game.state).toEqual([1, 1, 1, 1, 1, 1, 5, 9, 13]);
});

test("a loop that awaits zero-length timers does not stop the tick", () => {
  const game = openBlank(() => {
    const loop = async (sleep) => {
      for (;;) await sleep();
    };
    loop(() => new Promise((wake) => setTimeout(wake)));
    loop(() => scheduler.yield());
    loop(() => scheduler.postTask(() => {}));
    setInterval(() => {}, 0);
  });
  game.step(30);
  expect(game.eval("frame")).toBe(30);
});

test("many timers fire in order, also when some are cleared", () => {
  const game = openBlank(() => {
    const ids = Array.from({ length: 2000 }, () => {
      const delay = Math.floor(Math.random() * 100);
      return setTimeout(() => Promise.resolve().then(() => seen.push(delay)), delay);
    });
    for (const id of ids.filter((_, index) => index % 4 === 0)) clearTimeout(id);
  });
  game.step(6);
  const fired = [...game.state];
  expect(fired).toHaveLength(1500);
  expect(fired).toEqual([...fired].sort((a, b) => a - b));
});

test("a frame callback that is cancelled in its own frame does not run", () => {
  const game = openBlank(() => {
    requestAnimationFrame(() => cancelAnimationFrame(second));
    const second = requestAnimationFrame(() => note("cancelled"));
    requestAnimationFrame(() => note("third", window.event));
  });
  game.step();
  expect(game.state).toEqual(["1: third "]);
});

test("postTask and AbortSignal.timeout are on game time", () => {
  const game = openBlank(() => {
    scheduler.postTask(() => note("background"), { priority: "background" });
    scheduler.postTask(() => note("urgent"), { priority: "user-blocking" });
    scheduler.postTask(() => note("delayed"), { delay: 100 });
    const signal = AbortSignal.timeout(50);
    scheduler.postTask(() => note("never"), { delay: 60, signal }).catch((error) => note(error.name));
  });
  game.step(10);
  expect(game.state).toEqual(["0: urgent", "0: background", "2: TimeoutError", "5: delayed"]);
});

test("an idle callback that works until its deadline ends", () => {
  const game = openBlank(() => {
    requestIdleCallback((deadline) => {
      while (deadline.timeRemaining() > 0);
      note("done");
    });
  });
  game.step(2);
  expect(game.state).toEqual(["1: done"]);
});

test("a game that reads the clock very often in every frame does not run ahead", () => {
  const game = openBlank(() => {
    requestAnimationFrame(function loop() {
      for (let i = 0; i < 6000; i++) Date.now();
      requestAnimationFrame(loop);
    });
  });
  game.step(600);
  expect(game.eval(() => performance.now()) - game.time).toBeLessThan(101);
});

test("deltas repeat, and hz may come from the game", () => {
  const uneven = openBlank(
    () => {
      requestAnimationFrame(function loop(time) {
        seen.push([Math.round(time), framestep.delta]);
        requestAnimationFrame(loop);
      });
    },
    { deltas: [10, 30] },
  );
  uneven.step(3);
  expect(uneven.state).toEqual([
    [10, 10],
    [40, 30],
    [50, 10],
  ]);
  expect(uneven.time).toBe(50);

  for (const [options, time] of [
    [{}, 100],
    [{ hz: 50 }, 20],
  ]) {
    const game = openBlank(undefined, { expose: () => ({ hz: 10 }), ...options });
    game.step();
    expect(game.time).toBe(time);
    expect(game.eval(() => performance.now())).toBeCloseTo(time);
  }
});
