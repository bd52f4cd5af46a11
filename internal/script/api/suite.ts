// test, describe and the hooks: what a play file declares as it is evaluated.

import type { TestContext, TestOptions } from "framestep";
import { casesOf, titleOf } from "./each";
import { format } from "./format";
import { isObject } from "./kinds";
import { need } from "./patterns";

export type Body = (context: TestContext) => unknown;
type HookName = "beforeAll" | "beforeEach" | "afterEach" | "afterAll";

export interface Declared {
  name: string;
  options: TestOptions;
  body?: Body;
  /** Its stack holds the line of the declaration. */
  site: Error;
}

export class Suite {
  readonly hooks: Record<HookName, Body[]> = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  readonly members: { declared: Declared; isSuite: boolean }[] = [];
}

export interface Test extends Declared {
  /** The suites around it, outermost first. */
  suites: Suite[];
}

const OPTION_TYPES: Record<keyof TestOptions, string[]> = {
  tags: ["object", "string"],
  skip: ["boolean"],
  only: ["boolean"],
  todo: ["boolean"],
  fails: ["boolean"],
  calls: ["number"],
  timeout: ["number"],
  weight: ["number"],
  cap: ["string"],
  domains: ["object", "string"],
};

const CAPS: NonNullable<TestOptions["cap"]>[] = ["great", "passable", "scuffed", "broken"];
const HEAVIEST = 1e9;

export const tests: Test[] = [];

/** Where declarations go. There is none once the tests have been collected. */
let current: Suite | undefined = new Suite();

function currentSuite(caller: string): Suite {
  if (!current) throw new Error(`${caller} cannot be called inside a test: move it out, or use describe`);
  return current;
}

function checkOptions(options: TestOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTION_TYPES, name)) {
      throw new TypeError(
        `${format(name)} is not an option of a test. ${native.hint(name, Object.keys(OPTION_TYPES))}`,
      );
    }
    if (value !== undefined) need(`the option ${name}`, value, ...OPTION_TYPES[name as keyof TestOptions]);
  }
  for (const tag of [options.tags ?? []].flat()) need("a tag", tag, "string");
  checkMarks(options);
}

function checkMarks({ weight, cap, domains }: TestOptions): void {
  if (weight !== undefined && !(weight > 0 && weight <= HEAVIEST)) {
    throw new RangeError(`weight is ${format(weight)}. Give a number above 0 and at most ${HEAVIEST}`);
  }
  if (cap !== undefined && !CAPS.includes(cap)) {
    throw new RangeError(`cap is ${format(cap)}. Give one of ${CAPS.map((name) => format(name)).join(", ")}`);
  }
  for (const domain of [domains ?? []].flat()) need("a domain", domain, "string");
}

/** Takes a body and options in either order; a number in place of options is a timeout. */
function readArguments(name: unknown, rest: unknown[]): Omit<Declared, "site"> {
  need("the name of a test or suite", name, "string", "function");
  for (const argument of rest)
    need("what follows the name", argument, "function", "object", "number", "undefined");
  const options = rest.find(isObject) ?? {};
  checkOptions(options);
  return {
    name: typeof name === "function" ? name.name : String(name),
    options,
    body: rest.find((argument) => typeof argument === "function") as Body | undefined,
  };
}

/** Makes `test` or `describe`, with modifiers that chain in any order. */
function declarer(isSuite: boolean, modifiers: TestOptions): unknown {
  function add({ name, options, body }: Omit<Declared, "site">): void {
    const declared = { name, body, options: { ...options, ...modifiers }, site: new Error() };
    currentSuite(isSuite ? "describe" : "test").members.push({ declared, isSuite });
  }
  const modified = (more: TestOptions) => declarer(isSuite, { ...modifiers, ...more });

  const declare = Object.assign((name: unknown, ...rest: unknown[]) => add(readArguments(name, rest)), {
    skipIf: (condition: unknown) => modified(condition ? { skip: true } : {}),
    runIf: (condition: unknown) => modified(condition ? {} : { skip: true }),
    each:
      (table: unknown, ...cells: unknown[]) =>
      (title: unknown, ...rest: unknown[]) => {
        const { name, options, body } = readArguments(title, rest);
        casesOf(table, cells).forEach((args, index) => {
          add({
            name: titleOf(name, args, index),
            options,
            body: body && (() => Reflect.apply(body, undefined, args)),
          });
        });
      },
  });
  for (const name of ["skip", "only", "todo", "fails"]) {
    Object.defineProperty(declare, name, { get: () => modified({ [name]: true }) });
  }
  return declare;
}

function hook(name: HookName) {
  return (body: Body) => {
    need(`the argument of ${name}`, body, "function");
    currentSuite(name).hooks[name].push(body);
  };
}

export const test = declarer(false, {});
export const describe = declarer(true, {});
export const hooks = {
  beforeAll: hook("beforeAll"),
  beforeEach: hook("beforeEach"),
  afterEach: hook("afterEach"),
  afterAll: hook("afterAll"),
};

/** Runs the bodies of the suites, and gives the tests inside with all that they inherit. */
async function flatten(suite: Suite): Promise<{ found: Test[]; hasOnly: boolean }> {
  const groups = [];
  for (const { declared, isSuite } of suite.members) {
    let group = { found: [{ ...declared, suites: [] as Suite[] }], hasOnly: false };
    if (isSuite) {
      const inner = new Suite();
      current = inner;
      await Reflect.apply(declared.body ?? (() => {}), undefined, []);
      group = await flatten(inner);
      for (const member of group.found) inherit(member, declared);
    }
    groups.push({ found: group.found, hasOnly: group.hasOnly || Boolean(declared.options.only) });
  }
  const hasOnly = groups.some((group) => group.hasOnly);
  for (const group of groups) {
    for (const member of group.found) {
      member.suites.unshift(suite);
      if (hasOnly && !group.hasOnly) member.options.skip = true;
    }
  }
  return { found: groups.flatMap((group) => group.found), hasOnly };
}

function inherit(member: Test, { name, options }: Declared): void {
  member.name = `${name} > ${member.name}`;
  member.options = {
    ...options,
    ...member.options,
    skip: options.skip || member.options.skip,
    tags: [options.tags ?? [], member.options.tags ?? []].flat(),
  };
}

/** Ends the declarations of a file, and lists its tests. */
export async function collect() {
  tests.push(...(await flatten(currentSuite("collect"))).found);
  current = undefined;
  return tests.map(({ name, options, body, site }) => ({
    name,
    site,
    tags: [...new Set([options.tags ?? []].flat())],
    skip: Boolean(options.skip || options.todo || !body),
    calls: options.calls ?? 0,
    weight: options.weight ?? 0,
    cap: options.cap ?? "",
    domains: [...new Set([options.domains ?? []].flat())],
  }));
}
