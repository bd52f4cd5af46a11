// Runs one test between its hooks.

import type { TestContext } from "framestep";
import { tally } from "./expect";
import { type Body, type Test, tests } from "./suite";

class Skip extends Error {}

/** Runs a collected test. It reports each error as it is thrown, and gives the reason for a skip, if any. */
export async function runTest(index: number): Promise<string | undefined> {
  const test = tests[index];
  let skipped: string | undefined;
  let failedAsDeclared = false;

  const context: TestContext = {
    task: { name: test.name },
    skip(...args: unknown[]) {
      const reason = args.find((argument) => typeof argument === "string");
      if (args[0] === false) return undefined as never;
      skipped = reason ?? "";
      throw new Skip(reason);
    },
  };

  async function attempt(step: () => unknown, mayFail: boolean | undefined): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (error instanceof Skip) return;
      if (mayFail) {
        failedAsDeclared = true;
        native.expected(error, false);
      } else {
        native.failed(error);
      }
    }
  }

  /** Runs hooks in order, then what they wrap, then the closing hooks and the clean-ups in reverse. */
  async function around(before: Body[], inside: () => unknown, after: Body[], mayFail?: boolean) {
    const cleanUps: Body[] = [];
    await attempt(async () => {
      for (const hook of before) {
        const cleanUp = await hook(context);
        if (typeof cleanUp === "function") cleanUps.push(cleanUp as Body);
      }
      await inside();
    }, mayFail);
    for (const hook of [...cleanUps, ...after].reverse()) await attempt(() => hook(context), mayFail);
  }

  function enter(depth: number): Promise<void> {
    if (depth < test.suites.length) {
      const { beforeAll, afterAll } = test.suites[depth].hooks;
      return around(beforeAll, () => enter(depth + 1), afterAll);
    }
    const before = test.suites.flatMap((suite) => suite.hooks.beforeEach);
    const after = test.suites.flatMap((suite) => suite.hooks.afterEach);
    return around(before, () => runBody(test, context), after, test.options.fails);
  }

  await enter(0);
  if (test.options.fails && !failedAsDeclared && skipped === undefined) {
    test.site.message = "the test passed, but is declared with test.fails";
    native.failed(test.site);
  }
  return skipped;
}

async function runBody(test: Test, context: TestContext): Promise<void> {
  await test.body?.call(undefined, context);
  for (const check of tally.finalChecks) check();
}
