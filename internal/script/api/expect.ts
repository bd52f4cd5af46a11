// expect(value), with .not, .resolves and .rejects in front of each matcher.

import { AssertionError } from "./errors";
import { format } from "./format";
import { isThenable } from "./kinds";
import { matchers, type Outcome, Thrown } from "./matchers";
import { patterns } from "./patterns";

type Matcher = (actual: unknown, ...args: unknown[]) => Outcome;

/** What the running test has asserted so far. */
export const tally = {
  count: 0,
  /** Run after the test's body. */
  finalChecks: [] as (() => void)[],
};

class Assertion {
  negated = false;
  awaits: "resolves" | "rejects" | undefined = undefined;

  constructor(
    readonly actual: unknown,
    readonly prefix: string,
  ) {}

  get not(): this {
    this.negated = true;
    return this;
  }

  get resolves(): this {
    this.awaits = "resolves";
    return this;
  }

  get rejects(): this {
    this.awaits = "rejects";
    return this;
  }
}

function judge(assertion: Assertion, actual: unknown, outcome: Outcome, error?: AssertionError): void {
  if (outcome.pass !== assertion.negated) return;
  const subject = typeof actual === "function" ? "the function" : format(actual);
  const start = `${assertion.prefix}expected ${subject}`;
  const failure = error ?? new AssertionError();
  if (assertion.negated) throw failure.explain(`${start} not to ${outcome.claim()}`);
  if (outcome.message) throw failure.explain(assertion.prefix + outcome.message);
  throw failure.explain(`${start} to ${outcome.claim()}${outcome.remark?.() ?? ""}`, outcome.sides);
}

async function judgeLater(assertion: Assertion, matcher: Matcher, args: unknown[]): Promise<void> {
  const error = new AssertionError();
  const { actual, awaits, prefix } = assertion;
  const promise = awaits === "rejects" && typeof actual === "function" ? actual() : actual;
  if (!isThenable(promise)) throw new TypeError(`.${awaits} needs a promise, not ${format(promise)}`);

  const [settled] = await Promise.allSettled([promise]);
  if (settled.status === "fulfilled") {
    if (awaits === "rejects") {
      throw error.explain(`${prefix}expected the promise to reject; it gave ${format(settled.value)}`);
    }
    const value =
      matcher === matchers.toThrow && typeof settled.value !== "function" ? () => {} : settled.value;
    return judge(assertion, value, matcher(value, ...args), error);
  }
  const { reason } = settled;
  if (awaits === "resolves") {
    throw error.explain(`${prefix}expected the promise to resolve; it rejected with ${format(reason, 1000)}`);
  }
  native.expected(reason, false);
  judge(
    assertion,
    reason,
    matcher(matcher === matchers.toThrow ? new Thrown(reason) : reason, ...args),
    error,
  );
}

for (const [name, matcher] of Object.entries(matchers) as [string, Matcher][]) {
  Reflect.set(Assertion.prototype, name, function (this: Assertion, ...args: unknown[]) {
    if (this.awaits) return judgeLater(this, matcher, args);
    return judge(this, this.actual, matcher.call(this, this.actual, ...args));
  });
}

const unknownMatchers = new Proxy(Object.prototype, {
  get(target, name) {
    if (typeof name === "symbol" || name === "then" || name in target) return Reflect.get(target, name);
    throw new TypeError(`expect(…).${name}: no such matcher. ${native.hint(name, Object.keys(matchers))}`);
  },
});
Object.setPrototypeOf(Assertion.prototype, unknownMatchers);

function requireAssertions(wanted: string, isEnough: () => boolean): void {
  const error = new AssertionError();
  tally.finalChecks.push(() => {
    if (!isEnough())
      throw error.explain(`expected ${wanted} of the assertions to run, but ${tally.count} did`);
  });
}

export const expect = Object.assign(
  (actual: unknown, message?: string) => {
    tally.count++;
    return new Assertion(actual, message ? `${message}: ` : "");
  },
  patterns(false),
  {
    not: patterns(true),
    assertions: (count: number) => requireAssertions(String(count), () => tally.count === count),
    hasAssertions: () => requireAssertions("some", () => tally.count > 0),
    unreachable(message = "this line") {
      throw new AssertionError().explain(`expected not to reach: ${message}`);
    },
  },
);
