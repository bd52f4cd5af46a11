// A 2D context's state as the game sees it. The real context gets it only for calls that are drawn.

import { Paint } from "./paints";
import type { Shape } from "./path";
import { COMPOSITE, DEFAULT_STYLE, FILTER, type Style } from "./styles";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The browser keeps a transform's arguments as 32-bit floats, and its products as doubles. */
const float = Math.fround;

export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;

  copy(other: Matrix): void {
    this.a = other.a;
    this.b = other.b;
    this.c = other.c;
    this.d = other.d;
    this.e = other.e;
    this.f = other.f;
  }

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = float(a);
    this.b = float(b);
    this.c = float(c);
    this.d = float(d);
    this.e = float(e);
    this.f = float(f);
  }

  translate(x: number, y: number): void {
    this.e += this.a * float(x) + this.c * float(y);
    this.f += this.b * float(x) + this.d * float(y);
  }

  /** Multiplies by a matrix without translation. */
  multiply(a: number, b: number, c: number, d: number): void {
    const oldA = this.a;
    const oldB = this.b;
    this.a = oldA * a + this.c * b;
    this.b = oldB * a + this.d * b;
    this.c = oldA * c + this.c * d;
    this.d = oldB * c + this.d * d;
  }

  get invertible(): boolean {
    return this.a * this.d !== this.b * this.c;
  }

  /** Whether rectangles stay upright. */
  get upright(): boolean {
    return this.b === 0 && this.c === 0;
  }

  /** The box around a transformed rectangle. */
  bounds(x: number, y: number, width: number, height: number): Box {
    const { a, b, c, d } = this;
    return {
      x: this.e + a * x + c * y + Math.min(0, a * width) + Math.min(0, c * height),
      y: this.f + b * x + d * y + Math.min(0, b * width) + Math.min(0, d * height),
      width: Math.abs(a * width) + Math.abs(c * height),
      height: Math.abs(b * width) + Math.abs(d * height),
    };
  }
}

export interface Clip {
  readonly outer: Clip | undefined;
  readonly shape: Shape;
  readonly rule: CanvasFillRule;
  readonly matrix: Matrix;
}

export class State {
  readonly matrix = new Matrix();
  alpha = 1;
  fill = Paint.BLACK;
  stroke = Paint.BLACK;
  style: Style = DEFAULT_STYLE;
  clip: Clip | undefined = undefined;

  copy(other: State): void {
    this.matrix.copy(other.matrix);
    this.alpha = other.alpha;
    this.fill = other.fill;
    this.stroke = other.stroke;
    this.style = other.style;
    this.clip = other.clip;
  }
}

/** Whether an opaque colour replaces what is under it. */
export function paintsOver({ alpha, style }: State): boolean {
  return alpha === 1 && style[COMPOSITE] === "source-over" && style[FILTER] === "none";
}
