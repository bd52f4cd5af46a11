// Runs under Vitest and under framestep. suites.txt holds the names and verdicts that Vitest gave.
const order = [];
const note = (word) => () => void order.push(word);

describe("hooks", () => {
  beforeAll(() => (order.push("all"), note("all clean-up")));
  beforeEach(() => (order.push("outer 1"), note("clean-up 1")));
  beforeEach(async () => void order.push(await "outer 2"));
  afterEach(note("after 1"));
  afterEach(note("after 2"));
  afterAll(() => {
    expect(order.join()).toBe("all,outer 1,outer 2,inner,body,inner after,after 2,after 1,clean-up 1");
  });
  describe("inner", () => {
    test("run in order", note("body"));
    beforeEach(note("inner"));
    afterEach(note("inner after"));
  });
});
describe("a failing beforeEach", () => {
  beforeEach(() => expect(1).toBe(2));
  test("fails the test", () => {});
  test.fails("counts for test.fails", () => {});
});
describe("a failing afterEach", () => {
  afterEach(() => expect(1).toBe(2));
  test("fails the test", () => {});
});
describe("async suite", async () => {
  await null;
  it("is awaited", () => {});
});
describe.skip("skipped suite", () => test("skips", () => expect(1).toBe(2)));
describe.each([[1, 2], [3, 3]])("pair %i and %i", (a, b) => test("equal", () => expect(a).toBe(b)));

test.skip("skip", () => expect(1).toBe(2));
test.todo("todo");
test("no body");
test.fails("fails and does", () => expect(1).toBe(2));
test.fails("fails and does not", () => {});
test.fails("fails later", async () => expect(await 1).toBe(2));
test.skipIf(1)("skipIf true", () => {});
test.skipIf(0)("skipIf false", () => {});
test.runIf(0)("runIf false", () => {});
test("option skip", { skip: true }, () => {});
test("option fails", { fails: true }, () => expect(1).toBe(2));
test("timeout last", () => {}, 1000);
test("context skip", ({ skip }) => (skip("why"), expect(1).toBe(2)));
test("context skip if false", ({ skip }) => (skip(false, "why"), expect(1).toBe(2)));
test("context skip if true", ({ skip }) => (skip(true, "why"), expect(1).toBe(2)));
test("nested test", () => test("inner", () => {}));
test("throws a string", () => { throw "text"; });
test("same name", () => {});
test("same name", () => expect(1).toBe(2));

test.each([1, "a", null, true])("one %s", () => {});
test.each([[1.5, 2.5, 3.5, "x"]])("marks %d %i %f %j %#", () => {});
test.each([[1, 2]])("too few %s", (a, b) => expect(a + b).toBe(3));
test.each([[1, 2]])("by position $0 $1 %$", () => {});
test.each([{ a: 1, b: { c: "x" } }])("fields $a $b.c $nope", ({ a }) => expect(a).toBe(1));
test.each([[1], 2])("mixed rows %#", (row) => expect(row).toEqual([1]));
test.each([])("none", () => {});
test.skip.each([1])("skip each %i", () => {});
test.fails.each([1, 2])("fails each %i", (n) => expect(n).toBe(1));
test.each`
  a    | b
  ${1} | ${1}
  ${2} | ${3}
`("table $a $b", ({ a, b }) => expect(a).toBe(b));
