// Generated programs give the same pictures and readbacks whether or not their drawing is deferred.
// For more of them: framestep test tests/web/draw/programs.play.ts --seed 2 --repeat 100
import { expect, open, test } from "framestep";

/** Uneven, and once long enough for a queue to be swept. */
const TICKS_BETWEEN_LOOKS = [1, 7, 2, 12, 5, 40, 3, 9];

test.each([
  ["2d", 40],
  ["webgl", 8],
  ["webgl2", 8],
])("%s programs look and read the same in both modes", (kind, count) => {
  const [observed, all] = ["observed", "all"].map((draw) =>
    open(`programs.html?kind=${kind}&count=${count}`, { draw, width: 320, height: 320 }),
  );
  const pictures = new Set();
  for (const ticks of TICKS_BETWEEN_LOOKS) {
    observed.step(ticks);
    // One more look at only one of them shows that looking changes nothing.
    all.step(1);
    if (ticks % 2 === 0) all.pixel(0, 0);
    all.step(ticks - 1);
    expect(observed.state).toEqual(all.state);
    const { hash } = observed.shot("observed");
    expect(hash).toBe(all.shot("all").hash);
    pictures.add(hash);
  }
  expect(pictures.size).toBeGreaterThan(TICKS_BETWEEN_LOOKS.length / 2);
});
