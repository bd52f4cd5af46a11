// Checks that real time and real frames change nothing in a run.
import { expect } from "framestep";
import { dawdle } from "../blank/blank.js";

/** Opens the game twice. One run is a single step; the other has pictures, reads and delays between its ticks. */
export function expectSteady(start, ticks) {
  const outcome = (game) => ({ state: game.state, picture: game.shot().hash, events: game.events() });
  const plain = start();
  plain.step(ticks);
  const watched = start();
  for (let tick = 0; tick < ticks; tick++) {
    watched.status();
    if (tick % 6 === 0) {
      watched.pixel(0, 0);
      dawdle(watched);
    }
    watched.step();
  }
  expect(outcome(watched)).toEqual(outcome(plain));
}
