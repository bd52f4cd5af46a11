// What the test's player was doing, worked out from its calls.

import type { Call, Timeline } from "../data";
import type { Point } from "./cursor";

/** A stretch in which a key was down, or another input stood. */
export interface Span {
  label: string;
  from: Point;
  /** The last tick that it reaches, and the call that ended it, if one did. */
  to: Point;
  /** In design units, where that is known. */
  position?: { x: number; y: number };
}

export const isDuring = ({ from, to }: Span, at: Point): boolean =>
  from.calls <= at.calls && at.calls < to.calls && at.tick <= to.tick;

/** What a call does to one key or device: it ends what stood there, and may begin something for some ticks. */
interface Effect extends Partial<Pick<Span, "label" | "position">> {
  device: string;
  ticks?: number;
}

function pointing(device: string, [x, y, options]: unknown[]): Effect {
  const isRelative = (options as { in?: unknown } | undefined)?.in !== undefined;
  const position = { x: Number(x) || 0, y: Number(y) || 0 };
  const label = `${device} ${Math.round(position.x)}, ${Math.round(position.y)}`;
  return { device, label, position: isRelative ? undefined : position };
}

function effectsOf({ method, args = [], text, failed }: Call): Effect[] {
  const name = String(args[0]);
  const click = { device: "MouseLeft", label: "MouseLeft", ticks: 1 };
  const passing = { device: method, label: text, ticks: 1 };
  switch (failed ? "" : method) {
    case "Hold":
      return [{ device: name, label: name }];
    case "Release":
      return [{ device: name }];
    case "Tap":
      return [{ device: name, label: name, ticks: (args[1] as { ticks?: number } | undefined)?.ticks ?? 1 }];
    case "Move":
      return [pointing("mouse", args)];
    case "Click":
      return [pointing("mouse", args), click];
    case "ClickRegion":
      return [{ device: "mouse" }, click];
    case "MoveBy":
      return [{ device: "mouse" }, passing];
    case "Touch":
      return [pointing(`finger ${name} at`, args.slice(1))];
    case "Lift":
      return [{ device: `finger ${name} at` }];
    case "Axis":
      return [
        { device: name, label: typeof args[1] === "number" && args[1] ? `${name} ${args[1]}` : undefined },
      ];
    case "Type":
    case "Wheel":
      return [passing];
    default:
      return [];
  }
}

export function spansOf({ calls, end }: Timeline): Span[] {
  const spans: Span[] = [];
  const standing = new Map<string, Span>();
  calls.forEach((call, index) => {
    const now = { tick: call.tick, calls: index + 1 };
    for (const { device, label, position, ticks = end } of effectsOf(call)) {
      const earlier = standing.get(device);
      if (earlier && earlier.to.tick >= now.tick) earlier.to = now;
      standing.delete(device);
      if (label === undefined) continue;
      const span = {
        label,
        position,
        from: now,
        to: { tick: Math.min(now.tick + ticks, end), calls: Infinity },
      };
      standing.set(device, span);
      spans.push(span);
    }
  });
  return spans;
}
