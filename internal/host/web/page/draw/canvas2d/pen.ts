// A 2D context as the game sees it.

import { Cell, Scope } from "../liveness";
import { type Context2D, Native } from "../natives";
import { currentTick, flush, link, type Queue, submit } from "../queue";
import type { Canvas, Source, Surface } from "../surface";
import { Command2D, type Operation } from "./command";
import { noteCall } from "./frame";
import { Painter } from "./painter";
import { Path } from "./path";
import { State } from "./state";
import { COMPOSITE, DEFAULT_STYLE, ERASING, FILTER, type Style } from "./styles";
import type { Mark } from "./texts";

const WIPE: Operation = { name: "clearRect", paint: undefined };
const INITIAL_STATE = new State();

let pathSerial = 0;

export class Pen implements Surface {
  queue: Queue | undefined = undefined;
  private readonly scope = new Scope();
  readonly pixels = new Cell(this.scope);
  readonly painter: Painter;
  width: number;
  height: number;
  foreign = false;
  marks: Mark | undefined = undefined;
  /** The tick of its latest mark, or -1 if it never had one. */
  markedTick = -1;

  readonly state = new State();
  private readonly saved: State[] = [];
  private depth = 0;
  readonly path = new Path();
  /** Whether the transform may have changed since the path's last segment. */
  moved = true;

  private opaque = false;
  private allocated = false;
  /** The style that the next two fields describe. */
  private examined = DEFAULT_STYLE;
  private erasing = false;
  private filteredByElement = false;

  constructor(
    readonly image: Canvas,
    context: Context2D,
    /** The real context always has alpha: one without can hold translucent pixels, which show unpredictably. */
    readonly hasAlpha: boolean,
  ) {
    this.painter = new Painter(new Native(context), hasAlpha);
    this.width = image.width;
    this.height = image.height;
    this.beginPath();
    this.emptied();
  }

  save(): void {
    if (this.depth === this.saved.length) this.saved.push(new State());
    this.saved[this.depth++].copy(this.state);
  }

  restore(): void {
    if (this.depth === 0) return;
    this.state.copy(this.saved[--this.depth]);
    this.moved = true;
  }

  beginPath(): void {
    this.path.clear(++pathSerial);
    this.moved = true;
  }

  /** Starts a segment of the path. Its `count` numbers are to be pushed next. */
  startSegment(kind: number, count: number): Path {
    const path = this.path;
    if (this.moved) path.pushTransform(this.state.matrix);
    this.moved = false;
    path.push(kind);
    path.push(count);
    return path;
  }

  /** Draws a call that the game made, now or later. */
  record(command: Command2D): void {
    const { state, operation, source } = command;
    const shader = operation.paint && (operation.paint === "fill" ? state.fill : state.stroke).shader;
    if (state.style !== this.examined) this.examine(state.style);
    if (this.filteredByElement || shader?.foreign || source?.foreign) {
      this.recordAtOnce(command, command.args);
      return;
    }
    if (this.erasing) this.setOpaque(false);
    if (shader) link(this, shader);
    if (source) link(this, source);
    noteCall(command);
    this.enqueue(command);
  }

  /** Draws a call whose result depends on something that may change without our knowing. */
  recordAtOnce(command: Command2D, args: unknown[]): void {
    const source = command.source;
    if (source) {
      flush(source);
      source.prepareRead();
      args[0] = source.image;
    }
    if (command.covers) this.enqueueWipe();
    flush(this);
    this.allocated = true;
    command.draw(args);
    if (ERASING.test(command.state.style[COMPOSITE] as string)) this.setOpaque(false);
    noteCall(command);
  }

  /** Notes whether every pixel is opaque from now on. */
  setOpaque(opaque: boolean): void {
    this.opaque = opaque || !this.hasAlpha;
  }

  /** Clears the pixels and the state. */
  reset(): void {
    this.state.copy(INITIAL_STATE);
    this.depth = 0;
    this.beginPath();
    this.enqueueWipe();
    this.setOpaque(false);
    this.marks = undefined;
  }

  contents(): Source {
    return this;
  }

  isOpaque(): boolean {
    return this.opaque;
  }

  markRead(): void {
    this.scope.read();
  }

  prepareRead(): void {
    this.painter.release();
  }

  resize(change: (() => void) | undefined): void {
    this.reset();
    if (!change) return;
    flush(this);
    change();
    this.width = this.image.width;
    this.height = this.image.height;
    this.emptied();
  }

  emptied(): void {
    this.setOpaque(false);
    this.marks = undefined;
    this.allocated = false;
    if (!this.hasAlpha) this.allocate();
  }

  private examine(style: Style): void {
    const before = this.examined;
    this.examined = style;
    if (style[COMPOSITE] !== before[COMPOSITE]) this.erasing = ERASING.test(style[COMPOSITE] as string);
    if (style[FILTER] !== before[FILTER]) this.filteredByElement = /url\(/i.test(style[FILTER] as string);
  }

  /** How the browser scales a canvas onto the page depends on when it first had pixels. */
  private allocate(): void {
    this.allocated = true;
    this.painter.wipe();
  }

  private enqueueWipe(): void {
    const command = Command2D.take(this, WIPE);
    command.covers = true;
    this.enqueue(command);
  }

  private enqueue(command: Command2D): void {
    if (!this.allocated) this.allocate();
    command.paintTick = currentTick();
    command.holders++;
    submit(this, command);
  }
}

const pens = new WeakMap<object, Pen>();
let lastContext: object | undefined;
let lastPen: Pen | undefined;

export function addPen(canvas: Canvas, context: Context2D, hasAlpha: boolean): Pen {
  const pen = new Pen(canvas, context, hasAlpha);
  pens.set(context, pen);
  return pen;
}

/** Throws as a browser does when a method is called on something that is not a context. */
export function penOf(context: object): Pen {
  if (context === lastContext && lastPen) return lastPen;
  const pen = pens.get(context);
  if (!pen) throw new TypeError("Illegal invocation");
  lastContext = context;
  lastPen = pen;
  return pen;
}
