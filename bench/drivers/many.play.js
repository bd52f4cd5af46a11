// Ten tests that need no game, of which one fails. With --repeat they fill a report.

import { expect, test } from "framestep";

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])("the ball keeps its speed after bounce %i", (bounce) => {
  console.log("bounce", bounce);
  expect(bounce).not.toBe(5);
});
