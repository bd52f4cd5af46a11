// The shapes of what the Go side writes, and how they are loaded.

export type Verdict = "pass" | "fail" | "inconclusive" | "skipped";

export interface Index {
  started?: string;
  runs: number;
  problems: string[];
  tests: Row[];
  starts: number[];
  grades?: Grades;
}

export interface Row {
  id: string;
  file: string;
  name: string;
  game?: string;
  tags?: string[];
  repeat: number;
  verdict: Verdict;
  ms: number;
}

export interface Marks {
  weight?: number;
  cap?: string;
  domains?: string[];
}

export interface Grades {
  tests: (Marks & { file: string; name: string })[];
  builds: Build[];
}

export interface Build {
  game: string;
  score: number;
  rating: string;
  domains: Record<string, string>;
  passed: number;
  failed: number;
  inconclusive: number;
  reference?: boolean;
  neverOpened?: boolean;
  partial?: boolean;
  /** For each test of the table, the index of its row, or −1. */
  cells: number[];
}

export interface Place {
  file: string;
  line: number;
}

export interface Details extends Row, Marks {
  seed: number;
  ticks: number;
  logs: string[];
  message?: string;
  expectedText?: string;
  actualText?: string;
  line?: number;
  tick?: number;
  stack?: (Place & { text: string })[];
  failedAssets?: string[];
  escapes?: string[];
  rerun?: string;
  files: MediaFile[];
  counterpart?: number;
  hasTimeline?: boolean;
}

export interface MediaFile {
  name: string;
  kind: "picture" | "video" | "text" | "other" | "missing";
  url?: string;
  bytes: number;
  text?: string;
  isCut?: boolean;
}

export interface Timelines {
  games: Timeline[];
  sources: Record<string, string>;
  pictures: string;
  problem?: string;
}

export interface Timeline {
  target: string;
  end: number;
  /** The name, among the media, of the picture that the run took at the failure. */
  shot?: string;
  calls: Call[];
  film?: Film;
  reference?: Film;
  obstacle?: string;
  differences?: string[];
  isChecked?: boolean;
}

export interface Call extends Partial<Place> {
  method: string;
  args?: unknown[];
  tick: number;
  failed?: boolean;
  text: string;
}

export interface Film {
  moments: Moment[];
  events: GameEvent[];
  viewport?: { scale: number; offsetX: number; offsetY: number };
  tickMs?: number;
  notes?: string[];
}

export interface Moment {
  tick: number;
  calls: number;
  state?: string;
  picture?: string;
}

export interface GameEvent {
  kind: string;
  tick: number;
  text: string;
}

const waiting = new Map<string, (data: unknown) => void>();
const recent = new Map<string, Promise<unknown>>();
const MOST_KEPT = 16;

Object.assign(globalThis, {
  framestepData: ([name, text]: [string, string]) => waiting.get(name)?.(JSON.parse(text)),
});

function load<T>(name: string): Promise<T> {
  const loading = recent.get(name) ?? request(name);
  recent.delete(name);
  recent.set(name, loading);
  if (recent.size > MOST_KEPT) recent.delete(recent.keys().next().value as string);
  return loading as Promise<T>;
}

function request(name: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    waiting.set(name, resolve);
    // A script that is whole has handed its data over by now.
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error(`data/${name}.js is missing or damaged. Keep all of the report's folder together.`));
    };
    script.src = `data/${name}.js`;
    document.head.append(script);
  });
}

export const loadIndex = (): Promise<Index> => load("index");

export const loadTimelines = (test: number): Promise<Timelines> => load(`timeline-${test}`);

export async function loadDetails(index: Index, test: number): Promise<Details> {
  const file = index.starts.findLastIndex((start) => start <= test);
  return (await load<Details[]>(`details-${file}`))[test - index.starts[file]];
}
