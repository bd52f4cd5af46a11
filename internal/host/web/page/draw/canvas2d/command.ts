// One deferred 2D call, with the state that it was made in.

import { BYTES_PER_WEIGHT, type Command } from "../queue";
import type { Source } from "../surface";
import { Path } from "./path";
import type { Pen } from "./pen";
import { State } from "./state";
import { COMPOSITE, ERASING } from "./styles";

/** A kind of call that changes pixels. */
export interface Operation {
  readonly name: string;
  readonly paint: "fill" | "stroke" | undefined;
}

/** A command that once held a longer path than this is not used again. */
const MOST_POOLED_PATH = 256;

const pool: Command2D[] = [];

export class Command2D implements Command {
  readonly state = new State();
  readonly path = new Path();
  /** The arguments are `subject`, if there is one, then `count` of `numbers`, then `rule`, if there is one. */
  subject: unknown = undefined;
  readonly numbers = [0.5, 0, 0, 0, 0, 0, 0, 0];
  count = 0;
  rule: CanvasFillRule | undefined = undefined;
  source: Source | undefined = undefined;
  /** Whether nothing that was on the canvas shows after it. */
  covers = false;
  paintTick = 0;
  /** The queue and the list of the last frame's calls each hold it until they release it. */
  holders = 0;

  private constructor(
    public pen: Pen,
    public operation: Operation,
  ) {}

  static take(pen: Pen, operation: Operation): Command2D {
    const command = pool.pop() ?? new Command2D(pen, operation);
    command.pen = pen;
    command.operation = operation;
    command.state.copy(pen.state);
    command.path.size = 0;
    command.count = 0;
    command.rule = undefined;
    command.covers = false;
    return command;
  }

  get weight(): number {
    return 1 + (((this.path.size * Float64Array.BYTES_PER_ELEMENT) / BYTES_PER_WEIGHT) | 0);
  }

  get args(): unknown[] {
    const args: unknown[] = this.numbers.slice(0, this.count);
    if (this.subject !== undefined) args.unshift(this.subject);
    if (this.rule) args.push(this.rule);
    return args;
  }

  matters(): boolean {
    const pixels = this.pen.pixels;
    if (pixels.dead) return false;
    if (this.covers) pixels.overwrite();
    this.source?.markRead();
    return true;
  }

  run(): void {
    const { painter } = this.pen;
    // Wiping first makes it certain that what was dropped has no part in the result.
    if (this.covers) painter.wipe();
    if (this.covers && this.operation.name === "clearRect") return;
    const args = this.args;
    if (this.source) {
      this.source.prepareRead();
      args[0] = this.source.image;
    }
    this.draw(args);
  }

  draw(args: unknown[]): void {
    const { state, operation } = this;
    const { painter } = this.pen;
    painter.prepare(state, this.path);
    if (operation.paint === "fill") painter.useFill(state.fill.drawn);
    if (operation.paint === "stroke") painter.useStroke(state.stroke.value);
    painter.context.call(operation.name, ...args);
    if (!this.pen.hasAlpha && this.erases) painter.backfill();
  }

  private get erases(): boolean {
    const { name } = this.operation;
    return (
      name === "clearRect" || name === "putImageData" || ERASING.test(this.state.style[COMPOSITE] as string)
    );
  }

  release(): void {
    if (--this.holders > 0) return;
    this.subject = undefined;
    this.source = undefined;
    if (this.path.size <= MOST_POOLED_PATH) pool.push(this);
  }
}
