// Numbers as people read them.

export const grouped = (n: number): string => n.toLocaleString("en-US");

export const count = (n: number, noun: string): string => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${grouped(Math.round(ms / 60_000))} min`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Rounds down, so that only a full score reads 100. */
export const percent = (score: number): string => `${(Math.floor(score * 1000 + 1e-9) / 10).toFixed(1)}%`;

export const brief = (n: number): string => String(Number.isInteger(n) ? n : Number(n.toPrecision(6)));

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
