import { expect, test } from "framestep";
import { expectRefusal, MARS, openOrbit } from "./orbit";

test("a seek gives the frame that playing gives", () => {
  const [played, sought] = [openOrbit(), openOrbit()];
  played.debug.play("grand-tour");
  played.step(450);
  expect(played.debug.cutscene.status()).toMatchObject({ frame: 450, paused: false });

  sought.debug.play("grand-tour");
  sought.debug.pause();
  sought.debug.seekCutscene(450);
  sought.step();
  expect(sought.shot().hash).toBe(played.shot().hash);
  sought.step(10);
  expect(sought.debug.resume().frame).toBe(450);
  expectRefusal(sought, () => sought.debug.seekCutscene(1e6), "from 0 to 1279");
});

test("a cutscene ends, is stopped, or is abandoned", () => {
  const game = openOrbit();
  const { cutscene } = game.debug;
  const [{ id, frames }] = cutscene.list();
  expect([cutscene.status(), cutscene.lastOutcome()]).toEqual([null, null]);
  expectRefusal(game, () => game.debug.pause(), "no cutscene is playing");
  expectRefusal(game, () => game.debug.play("credits"), id);

  game.debug.play(id);
  expect(game.until(() => cutscene.status() === null, { within: frames })).toBe(frames);
  expect(cutscene.lastOutcome()).toEqual({ id, outcome: "ended", frame: frames - 1 });

  game.debug.play(id);
  game.step(7);
  expect(game.debug.stopCutscene()).toEqual({ id, outcome: "stopped", frame: 7 });

  game.debug.play(id);
  game.debug.look(MARS);
  expect(cutscene.lastOutcome().outcome).toBe("abandoned");
});
