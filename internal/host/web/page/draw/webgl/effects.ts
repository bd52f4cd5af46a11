// What a deferred WebGL call reads and writes, from which follows whether it can be dropped.

import { Cell, type Scope, startWalk } from "../liveness";

export interface Effect {
  /** Whether the call changes pixels. */
  readonly paints: boolean;
  /** As `Command.matters`. */
  matters(): boolean;
  /** Runs just before the call does. */
  prepare?(): void;
}

type Readable = Pick<Scope, "read">;

function readAll(things: readonly Readable[]): void {
  for (let index = 0; index < things.length; index++) things[index].read();
}

/** Sets one piece of state. Only a call that is sure to succeed, or to fail as the one before did, has this effect. */
export class Setting extends Cell implements Effect {
  readonly paints = false;

  constructor(
    scope: Scope,
    private readonly needs: readonly Scope[],
  ) {
    super(scope);
  }

  matters(): boolean {
    if (this.dead) return false;
    this.overwrite();
    readAll(this.needs);
    return true;
  }
}

/** Changes pixels. It matters if any cell in `writes` does, and leaves nothing of those in `replaces`. */
export class Change implements Effect {
  readonly paints = true;

  constructor(
    private readonly writes: readonly Cell[],
    private readonly replaces: readonly Cell[],
    private readonly reads: readonly Readable[],
  ) {}

  matters(): boolean {
    let alive = false;
    for (let index = 0; index < this.writes.length && !alive; index++) alive = !this.writes[index].dead;
    if (!alive) return false;
    for (const cell of this.replaces) cell.overwrite();
    readAll(this.reads);
    return true;
  }
}

/** Is never dropped. */
export class Kept implements Effect {
  constructor(
    readonly paints: boolean,
    private readonly reads: readonly Readable[],
  ) {}

  matters(): boolean {
    readAll(this.reads);
    return true;
  }
}

/** For a call of which nothing is known: it is kept, and so is all that it could read. */
export const UNKNOWN = new Kept(true, [{ read: startWalk }]);

/** For a call that is not even made. */
export const NOTHING: Effect = { paints: false, matters: () => false };
