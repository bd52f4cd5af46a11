import { expect, test } from "framestep";
import { openSpectating } from "./village";

const regression = { tags: ["regression"] };

test("the director stays frozen until it is told to run", regression, () => {
  const game = openSpectating();
  game.debug.fast_timing();
  game.debug.remember_focus();
  game.debug.age_current(60);
  game.step(20);
  expect(game).toPass("focus_same");
  expect(game).toPass("no_bad");

  game.debug.director_run(0.05);
  expect(game).not.toPass("focus_same");
  expect(game).toPass("health");
  expect(game.state.frozen).toBe(true);
});

test("the game's speed does not reach the director, but fast timing does", regression, () => {
  const game = openSpectating();
  game.debug.set_speed(5);
  game.debug.remember_focus();
  const start = game.tick;
  game.debug.director_run(0.3);
  expect(game.state.director.age).toBeLessThanOrEqual((game.tick - start + 1) / 60);
  expect(game).toPass("focus_same");

  game.debug.fast_timing();
  expect(game.state.director.rotation).toBe(0.2);
  game.debug.director_run(0.05);
  expect(game).not.toPass("focus_same");
});

test(
  "a curiosity takes the camera from an ambient focus at once, and from its equal after the dwell",
  regression,
  () => {
    const game = openSpectating();
    expect(game).toPass("current_tier", "Ambient");
    expect(game).toPass("would_accept_curiosity");

    game.debug.pick_unit("sheep", "Curiosity");
    game.debug.age_current(5.9);
    expect(game).toPass("current_tier", "Curiosity");
    expect(game).toPass("would_accept_curiosity", false);
    game.debug.age_current(0.2);
    expect(game).toPass("would_accept_curiosity");
  },
);

test("a dead focus is a ghost until the director moves on", regression, () => {
  const game = openSpectating();
  expect(() => expect(game).toPass("focus_same")).toThrow("no focus was remembered");
  game.debug.remember_focus();
  game.debug.kill_focus();
  game.step();
  expect(() => expect(game).toPass("focus_same")).toThrow("is dead, and still in focus");
  expect(() => expect(game).toPass("no_bad")).toThrow("the focus is dead");

  game.debug.director_run(0.05);
  game.debug.reset_counters();
  game.step(2);
  expect(game).toPass("health");
});
