// Log lines start with their tick. The box grows by 10 px a tick, for 12 ticks.
import { expect, open, test } from "framestep";

function start() {
  const state = () => ({
    log,
    width: widthOf(box),
    time: animation.currentTime && Math.round(animation.currentTime),
    mode: animation.playState + (animation.pending ? ", pending" : ""),
  });
  const game = open(".", { state });
  game.step(6);
  game.eval(() => {
    globalThis.grow = () => box.animate({ width: ["0", "120px"] }, { duration: 200, fill: "forwards" });
    globalThis.animation = grow();
    for (const type of ["finish", "cancel", "remove"]) animation.addEventListener(type, () => note(type));
    animation.ready.then(() => note("ready"));
    animation.finished.then(
      () => note("finished"),
      (error) => note(error.name),
    );
  });
  return game;
}

test("animate() is ready in the next tick, and finishes on time", () => {
  const game = start();
  expect(game.state).toEqual({ log: [], width: 0, time: 0, mode: "running, pending" });
  game.step(3);
  expect(game.eval(() => [animation.startTime, document.timeline.currentTime].map(Math.round))).toEqual([
    100, 150,
  ]);
  game.step(20);
  expect(game.state).toEqual({
    log: ["7 ready", "18 finished", "18 finish"],
    width: 120,
    time: 200,
    mode: "finished",
  });
});

test.each([
  ["animation.pause()", { width: 60, time: 100, mode: "paused" }],
  ["animation.reverse()", { width: 30, time: 50, mode: "running" }],
  ["animation.playbackRate = 2", { width: 120, time: 200, mode: "finished" }],
  ["animation.updatePlaybackRate(1 / 3)", { width: 70, time: 117, mode: "running" }],
  ["animation.currentTime = 0", { width: 30, time: 50, mode: "running" }],
  ["animation.startTime = 150", { width: 60, time: 100, mode: "running" }],
  ["animation.finish()", { width: 120, time: 200, mode: "finished" }],
  ["animation.finish(), animation.play()", { width: 30, time: 50, mode: "running" }],
  ["animation.cancel()", { width: 0, time: null, mode: "idle" }],
  ["animation.effect.updateTiming({ duration: 120 })", { width: 120, time: 120, mode: "finished" }],
])("three ticks after %s, half-way through", (change, expected) => {
  const game = start();
  game.step(6);
  game.eval(change);
  game.step(3);
  game.pixel(0, 0);
  expect(game.state).toMatchObject(expected);
});

test("cancel rejects the promise at once and sends its event in the next tick", () => {
  const game = start();
  game.step();
  game.eval(() => animation.cancel());
  game.step();
  expect(game.state.log).toEqual(["7 ready", "7 AbortError", "8 cancel"]);
});

test("a constructed animation tells of its cancelling once", () => {
  const game = start();
  game.eval(() => {
    const other = new Animation(new KeyframeEffect(intro, { opacity: [0, 1] }, 500));
    other.oncancel = () => note("other");
    other.play();
    setTimeout(() => other.cancel(), 40);
  });
  game.step(3);
  game.pixel(0, 0);
  game.step(3);
  expect(game.state.log).toEqual(["7 ready", "9 other"]);
});

test("a filling animation is removed when a later one has covered it", () => {
  const game = start();
  game.step(12);
  game.eval(() => void grow());
  game.step(12);
  expect(game.state.log.at(-1)).toBe("30 remove");
  expect(game.eval(() => [animation.replaceState, box.getAnimations().length])).toEqual(["removed", 1]);
});
