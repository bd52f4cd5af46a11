import { expect, test } from "framestep";
import { openSpectating, openVillage } from "./village";

const regression = { tags: ["regression"] };

test("the welcome window keeps the spectator out until it is closed", regression, () => {
  const game = openVillage();
  expect(game).toFit("welcome");
  game.shot("welcome");
  expect(() => game.debug.pick_unit()).toThrow("Call dismiss_windows first");
  game.click("play");
  game.until((state) => !state.welcome);
  game.debug.pick_unit();
  expect(game).toPass("health");
});

test("a long name stays on the panel", regression, () => {
  const game = openSpectating();
  game.debug.rename_focus("Eleanor the Unready, Keeper of the Seven Herds");
  expect(game).toPass("caption_layout_ok");
  expect(game).toFit("caption");
  expect(game).toFit("dossier");
  game.shot("long-name-dossier", { region: "dossier" });
});

test("the dossier gives the reason only if the setting says so", regression, () => {
  const game = openSpectating();
  const hasReason = () => game.texts().some(({ text }) => text.startsWith("Why:"));
  expect(game).toPass("show_watch_reasons");
  expect(hasReason()).toBe(true);
  game.debug.set_setting("show_watch_reasons", false);
  expect(game).toPass("show_watch_reasons", false);
  expect(hasReason()).toBe(false);
  expect(game).toPass("caption_layout_ok");
});

test("the player's key ends spectating and moves the camera", regression, () => {
  const game = openSpectating();
  game.hold("ArrowRight");
  const positions = game.sample(5, (state) => state.camera.x);
  expect(positions[4]).toBeGreaterThan(positions[0]);
  expect(() => expect(game).toPass("health")).toThrow("it is not spectating");
});

test("switching the mod off ends spectating", regression, () => {
  const game = openSpectating();
  game.debug.set_setting("enabled", false);
  game.until((state) => !state.idle && state.powerBar);
  expect(game).toPass("enabled", false);
});
