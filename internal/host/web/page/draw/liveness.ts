// Which results of earlier commands still matter, while a queue is walked from its end to its start.

let clock = 0;
let walkStart = 0;

/** Starts a walk. At the end of a queue everything matters, since anyone may look next. */
export function startWalk(): void {
  walkStart = ++clock;
}

/** A set of cells that one command reads together. */
export class Scope {
  readAt = 0;

  read(): void {
    this.readAt = ++clock;
  }
}

/** One thing that commands write: a canvas's pixels, a depth buffer, a uniform. */
export class Cell {
  private overwrittenAt = 0;

  constructor(private readonly scope: Scope) {}

  /** Whether a later command replaces all of it before anything reads it. */
  get dead(): boolean {
    return this.overwrittenAt > walkStart && this.overwrittenAt > this.scope.readAt;
  }

  overwrite(): void {
    this.overwrittenAt = ++clock;
  }

  read(): void {
    this.overwrittenAt = 0;
  }
}
