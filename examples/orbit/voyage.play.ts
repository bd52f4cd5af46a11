// wasm_test.go runs this file on the native build and on the page, and compares what it logs.

import { expect, test } from "framestep";
import { EARTH, MARS, openOrbit, plate } from "./orbit";

test("a voyage through every kind of flight", () => {
  const game = openOrbit({ seed: 3, width: 160, height: 90 });
  const { debug } = game;
  const fly = (hundreds: number) => {
    for (let count = 0; count < hundreds; count++) {
      game.step(100);
      console.log(`${game.tick} ${game.hash()}`);
    }
  };

  game.hold("KeyD");
  game.tap("KeyZ");
  fly(3);
  game.release("KeyD");
  debug.burnToward("SOL");
  debug.timeWarp(100);
  fly(3);
  debug.hold();
  debug.timeWarp(1e6);
  fly(4);
  expect(game.state.player.frame).not.toBe(EARTH);

  debug.orbit(MARS, 20);
  debug.timeWarp(200);
  fly(5);
  expect(game.state.player.landed).toBe(true);
  debug.timeWarp(1);
  debug.onFoot.stepOut();
  game.hold("KeyW");
  fly(2);
  game.release("KeyW");

  debug.findWorlds({ sea: true }, { lightYears: 20 });
  const world = debug.sweep.done().found.pop().address;
  const [summit] = debug.sites(world);
  debug.land(world, summit.latitude, summit.longitude);
  fly(1);
  debug.throttle(1);
  fly(3);
  expect(game.state.player.altitude).toBeGreaterThan(100);

  debug.compose("portrait", EARTH);
  console.log(`picture ${plate(game)}`);
});
