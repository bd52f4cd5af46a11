// Times works in a test. The benchmark writes a play file that calls declareWorks.

import { open, test } from "framestep";
import { meanTimes } from "./mean.mjs";

export function declareWorks(span, works) {
  test("verbs", async () => console.log(JSON.stringify(await meanTimes(works, open(), span))));
}
