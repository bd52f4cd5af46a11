import { expect } from "framestep";
import { conforms, openProbe, stepped } from "./probe";

stepped("profile times each frame, and runs as step does", [], (game) => {
  const twin = openProbe();
  for (const each of [game, twin]) {
    each.step(2);
    each.tap("ArrowRight", { ticks: 3 });
  }
  const { frames, late, text, verdict } = game.profile(12, { budget: 60_000 });
  twin.step(12);
  expect(frames.map((frame) => frame.tick)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
  expect([late, text.endsWith(verdict)]).toEqual([0, true]);
  expect([game.hash(), game.events("lap")]).toEqual([twin.hash(), twin.events("lap")]);
});

conforms("strobe leaves a box that moves alone", ["picture"], (game) => {
  game.hold("ArrowRight");
  expect(game.strobe(10, { region: { x: 0, y: 45, width: 320, height: 135 } }).regions).toEqual([]);
});
