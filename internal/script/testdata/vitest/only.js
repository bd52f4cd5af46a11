// Runs under Vitest and under framestep. only.txt holds the names and verdicts that Vitest gave.
test("outside", () => {});
test.only("chosen", () => {});
describe.only("chosen suite", () => {
  test("runs", () => {});
  test.skip("still skips", () => {});
});
describe("plain suite", () => {
  test.only("chosen inside", () => {});
  test("beside it", () => {});
});
describe.only("narrowed suite", () => {
  test.only("chosen inside", () => {});
  test("beside it", () => {});
});
