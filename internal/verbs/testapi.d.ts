// What the module "framestep" has beside Game and its types. `framestep help` prints a block at a time.
// biome-ignore-all lint/suspicious/noExplicitAny: the shape of a game's data is not known here

/**
 * Opens a game at tick 0: it has loaded, and no timer or frame has fired. A target is a folder with
 * index.html, an .html file with or without a query, an http(s) URL, or a Go main package; without
 * one, it is the game given by --game. Paths are relative to the file that names them. The test closes
 * it when it ends. The target mailbox:DIR attaches to a live game, which runs on its own clock.
 */
export function open(target?: string, options?: Options): Game;
export function open(options: Options): Game;

/**
 * Declares a test. Each one stands alone: the file is evaluated afresh, with Math.random seeded, and
 * then the hooks around the test run, beforeAll and afterAll included.
 */
export const test: Declare<TestOptions, TestContext>;
export const it: typeof test;

/** Groups tests under a name. They inherit its options, and the hooks declared in its body. */
export const describe: Declare<TestOptions, never>;

/** Hooks run in the order declared, and the closing ones in reverse. One may return a clean-up function. */
export function beforeAll(hook: () => unknown): void;
export function beforeEach(hook: (context: TestContext) => unknown): void;
export function afterEach(hook: (context: TestContext) => unknown): void;
export function afterAll(hook: () => unknown): void;

/** Asserts on a value, as in Vitest. The message goes in front of that of a failure. */
export const expect: Patterns & {
  (actual: unknown, message?: string): Assertion & Matchers;
  not: Patterns;
  assertions(count: number): void;
  hasAssertions(): void;
  unreachable(message?: string): never;
};

/** Keeps text, bytes or anything else as JSON with the test's media, and gives the file's path. */
export function attach(name: string, data: unknown): string;

export interface Declare<Options, Context> {
  (name: string, body?: (context: Context) => unknown, timeout?: number): void;
  (name: string, options: Options, body: (context: Context) => unknown): void;
  skip: this;
  /** Skips the rest of the file. */
  only: this;
  todo: this;
  /** Passes only if the body fails. An inconclusive error stays inconclusive. */
  fails: this;
  skipIf(condition: unknown): this;
  runIf(condition: unknown): this;
  /** Declares one for each case. A name may hold %s, %d, %i, %f, %j, %o, %#, $0 and $field. */
  each<Row extends readonly unknown[] | []>(cases: readonly Row[]): DeclareEach<Options, Row>;
  each<Row>(cases: readonly Row[]): DeclareEach<Options, [Row]>;
  each(table: TemplateStringsArray, ...cells: unknown[]): DeclareEach<Options, [any]>;
}

export interface DeclareEach<Options, Row extends readonly unknown[]> {
  (name: string, body: (...row: Row) => unknown): void;
  (name: string, options: Options, body: (...row: Row) => unknown): void;
}

export interface TestOptions {
  /** Names by which --tag selects the test. */
  tags?: string | string[];
  skip?: boolean;
  only?: boolean;
  todo?: boolean;
  fails?: boolean;
  /** How often the test may call any one verb before it counts as endless. The default is 1,000,000. */
  calls?: number;
  /** Has no effect, since real time never decides a verdict. */
  timeout?: number;
  /** What the test adds to a build's score if it passes. The default is 1. */
  weight?: number;
  /** The best rating that its domains can have if it fails. The default is "broken". */
  cap?: "great" | "passable" | "scuffed" | "broken";
  /** The parts of the game that are rated by it. The default is one unnamed domain. */
  domains?: string | string[];
}

export interface TestContext {
  task: { name: string };
  /** Ends the test, which counts as skipped. */
  skip(reason?: string): never;
  skip(condition: boolean, reason?: string): void;
}

export interface Assertion {
  not: Matchers;
  resolves: Matchers<Promise<void>> & { not: Matchers<Promise<void>> };
  rejects: Matchers<Promise<void>> & { not: Matchers<Promise<void>> };
}

export interface Matchers<Result = void> {
  toBe(expected: unknown): Result;
  /** Compares in depth, and ignores undefined fields and classes. */
  toEqual(expected: unknown): Result;
  toStrictEqual(expected: unknown): Result;
  /** Like toEqual, but the actual objects may have more fields. */
  toMatchObject(expected: object): Result;
  toBeTruthy(): Result;
  toBeFalsy(): Result;
  toBeNull(): Result;
  toBeUndefined(): Result;
  toBeDefined(): Result;
  toBeNullable(): Result;
  toBeNaN(): Result;
  toBeGreaterThan(expected: number | bigint): Result;
  toBeGreaterThanOrEqual(expected: number | bigint): Result;
  toBeLessThan(expected: number | bigint): Result;
  toBeLessThanOrEqual(expected: number | bigint): Result;
  /** Holds within half of 10 to the power of minus digits, which is 2 by default. */
  toBeCloseTo(expected: number, digits?: number): Result;
  toBeTypeOf(type: string): Result;
  toBeInstanceOf(type: unknown): Result;
  toBeOneOf(choices: Iterable<unknown>): Result;
  toSatisfy(check: (actual: any) => unknown): Result;
  toContain(item: unknown): Result;
  toContainEqual(item: unknown): Result;
  toHaveLength(length: number): Result;
  toHaveProperty(path: string | PropertyKey[], value?: unknown): Result;
  toMatch(pattern: string | RegExp): Result;
  /**
   * Compares a game's picture with NAME.png in the folder FILE.shots, beside FILE.play.ts. A reference
   * that is missing fails; --update writes it.
   */
  toMatchShot(name: string, options?: MatchOptions): Result;
  /** For a game: runs one of its own checks, and fails with the reason that it gives. */
  toPass(name: string, ...args: unknown[]): Result;
  /** For a game: no text or smaller region whose centre is in the region spills out of it, or off the screen. */
  toFit(region: Region): Result;
  /** The one way to accept an error of the game. An inconclusive error must be named by its text. */
  toThrow(expected?: unknown): Result;
  toThrowError(expected?: unknown): Result;
}

/** Each stands for any value that fits, wherever values are compared in depth. */
export interface Patterns {
  anything(): any;
  any(type: unknown): any;
  closeTo(expected: number, digits?: number): any;
  stringContaining(part: string): any;
  stringMatching(pattern: string | RegExp): any;
  arrayContaining(items: readonly unknown[]): any;
  objectContaining(fields: object): any;
}

/** The game's own verbs, under any name, dotted ones too. */
export interface Namespace {
  [name: string]: Namespace & ((...args: any[]) => any);
}
