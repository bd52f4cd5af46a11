import { expect, test } from "framestep";
import { openVillage } from "./village";

test("spectating starts, shows a dossier, and ends at a key", {
  tags: ["critical_smoke", "regression"],
}, () => {
  const game = openVillage();
  game.debug.wait_world();
  game.debug.dismiss_windows();
  const crab = game.debug.pick_unit("crab");
  game.debug.reset_counters();
  game.step(15);

  expect(game).toPass("enabled");
  expect(game).toPass("health");
  expect(game).toPass("tip_matches_unit");
  expect(game).toPass("caption_layout_ok");
  expect(game).toFit("caption");
  expect(game.state.tip).toBe(`${crab.name} the crab`);

  const { width, height } = game.regions().dossier;
  expect(game.shot("hud")).toMatchObject({ width: 640, height: 360 });
  expect(game.shot("hud-dossier", { region: "dossier" })).toMatchObject({ width, height });

  game.debug.simulate_input();
  expect(game.state).toMatchObject({ idle: false, focus: null, powerBar: true });
});
