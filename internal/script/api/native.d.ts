/** What Go gives to these modules: see native.go. */
declare const native: {
  open: typeof import("framestep").open;
  attach(name: string, extension: string, data: string | Uint8Array): string;
  /** Gives how the game's picture differs from its reference, or "". */
  matchShot(game: unknown, name: string, options: unknown, isNegated: boolean): string;
  /** Runs one of the game's checks. */
  check(game: unknown, name: string, ...args: unknown[]): { passed: boolean; reason: string };
  /** Gives what spills out of the region, or "". */
  fits(game: unknown, region: unknown): string;
  log(line: string): void;
  /** A sentence that gives the nearest of names, or lists them. */
  hint(wrong: string, names: string[]): string;
  isGame(value: unknown): boolean;
  /** Says that the test asked for this error; byText if it also said how the error reads. */
  expected(error: unknown, byText: boolean): void;
  /** Reports an error that ended a test or a hook. */
  failed(error: unknown): void;
  /** Milliseconds of real time. */
  now(): number;
};
