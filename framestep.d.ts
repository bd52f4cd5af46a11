// Code generated from the methods of framestep.Game. DO NOT EDIT.
// biome-ignore-all format: generated
// biome-ignore-all lint: generated

declare module "framestep" {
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

  /** One running game. */
  export interface Game {
    /** tick is the number of ticks so far. */
    readonly tick: number;
    /** time is the game time in ms: tick × 1000 / hz, without drift. */
    readonly time: number;
    /**
     * step runs n ticks. Two steps give the same game as one step of their sum. If the game
     * throws, step stops at the end of that tick and fails.
     */
    step(n?: number): void;
    /**
     * until steps to the first tick at which condition holds, which may be this one, and gives the
     * ticks taken. At the limit it fails with the last values that condition read. A throw counts
     * as "not yet". The condition may use any verb that only reads.
     */
    until(condition: (state: any) => unknown, options?: WaitOptions): number;
    /**
     * sample runs n ticks and gives what pick returns after each. It may use any verb that only
     * reads.
     */
    sample(n: number, pick: (state: any) => unknown): any[];
    /**
     * settle steps until the game says that it has settled, by the settled function that it
     * exposes. Without one, it steps until loads and animations are over and the picture has been
     * still for 6 ticks. It gives the ticks taken, or fails at the limit.
     */
    settle(options?: WaitOptions): number;
    /**
     * realtime runs against the real clock for ms, sped up by scale, and gives the scale achieved.
     * It always runs ms × scale of game time, so a slow machine takes longer and ends at the same
     * tick.
     */
    realtime(ms: number, options?: RealtimeOptions): number;
    /**
     * hold presses a key or button and keeps it down. A key has its KeyboardEvent.code, like
     * "KeyW", "Space" or "ArrowLeft", and never repeats. The buttons are MouseLeft, MouseMiddle,
     * MouseRight, MouseBack, MouseForward, PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT,
     * PadBack, PadStart, PadLS, PadRS, PadUp, PadDown, PadLeft, PadRight and PadHome. Like all
     * input, it does not step.
     */
    hold(code: string): void;
    /** release lets go of a key or button. If it is not down, nothing happens. */
    release(code: string): void;
    /**
     * tap presses a key or button now and releases it after the next tick, so a game that polls
     * sees it for exactly one tick. If it is down already, it is released first.
     */
    tap(code: string, options?: TapOptions): void;
    /**
     * type presses and releases the keys for text, with Shift where a US keyboard needs it, all
     * before the next tick. A character that has no key is inserted as an input method would.
     */
    type(text: string): void;
    /**
     * move puts the mouse at a position: in the game's design units if it declares a size, and
     * else in CSS pixels of the window.
     */
    move(x: number, y: number, options?: PointOptions): void;
    /** moveBy moves the mouse from where it is. Under pointer lock there is no edge to stop it. */
    moveBy(dx: number, dy: number): void;
    /** wheel turns the mouse wheel where the mouse is, by pixels; right and down are positive. */
    wheel(dx: number, dy: number): void;
    /** click moves the mouse to a position and taps its left button. */
    click(x: number, y: number, options?: PointOptions): void;
    /** click clicks the centre of the part of a region that is in the window. */
    click(region: Region): void;
    /** touch puts finger id down at a position. If it is down already, it moves there. */
    touch(id: number, x: number, y: number, options?: PointOptions): void;
    /** lift takes finger id off the screen. */
    lift(id: number): void;
    /**
     * axis sets an axis of the gamepad, which stays there. LeftX, LeftY, RightX and RightY go from
     * −1 to 1, with right and down positive; LeftTrigger and RightTrigger go from 0 to 1.
     */
    axis(name: string, position: number): void;
    /** state is the game's state now, as a copy that later steps do not change. */
    readonly state: any;
    /**
     * hash gives 16 hex digits that stand for all of the state. Two runs that are in the same
     * state have the same hash. It fails if the state is empty.
     */
    hash(): string;
    /**
     * status gives the host, its abilities, the boot phase, the clock, the tick, the seed and the
     * hash.
     */
    status(): Status;
    /** summary gives the status as one line, with the game's own words at the end. */
    summary(): string;
    /**
     * diagnostics gives the values that the game reports, in the order in which it registered
     * them.
     */
    diagnostics(): Diagnostic[];
    /**
     * eval runs code inside the game and gives its result. A function sees the game's globals and
     * args, and none of the test's variables; source text may also be an expression or statements.
     * A promise is waited for, while no game time passes.
     */
    eval(code: Code, ...args: any[]): any;
    /**
     * debug calls one of the verbs that the game exposes, and gives its result. A name may have
     * dots. If the verb takes several frames, the game is stepped until it ends, within 600 ticks.
     */
    readonly debug: Namespace;
    /**
     * help lists the game's own verbs, scenarios and checks beside the built-in verbs, or explains
     * one word.
     */
    help(word?: string): string;
    /** scenarios gives the names of the game's set-ups, in its own order. */
    scenarios(): string[];
    /**
     * scenario runs one of the game's named set-ups, and gives the status. If that takes several
     * frames, the game is stepped until it ends, within 600 ticks.
     */
    scenario(name: string): Status;
    /**
     * selfTest runs each of the game's own checks that needs no argument. It fails if there is
     * none.
     */
    selfTest(): SelfTestResult;
    /** save gives the game's own save, as text. */
    save(): string;
    /**
     * load restores what Save has given, also in another run. The tick carries on. A save that the
     * game refuses is an error, and changes nothing.
     */
    load(saved: string): void;
    /**
     * events gives all events so far, or those of one kind, in order. Beside kind, tick and time,
     * a "sound" has name, gain and at; an "asset" path, ok and reason; a "log" level and message;
     * an "error" message, source and stack; and an "escape" name, source and message.
     */
    events(kind?: string): Event[];
    /**
     * pixel gives [r, g, b, a] of what a player sees at a position, DOM included. It reaches into
     * the letterbox, and fails outside the window.
     */
    pixel(x: number, y: number, options?: PixelOptions): [number, number, number, number];
    /**
     * shot writes a PNG of what a player sees into the output folder. The name defaults to the
     * tick; one that is taken gets a number, so no picture replaces another.
     */
    shot(name?: string, options?: ShotOptions): Shot;
    /**
     * filmstrip runs ticks and writes one sheet of frames, each labelled with its tick: motion for
     * those who cannot watch a video. The last frame is that of the last tick.
     */
    filmstrip(ticks: number, options?: FilmstripOptions): Shot;
    /**
     * startVideo records what a player sees, a frame for each tick from the next one, until
     * stopVideo. Recording does not change the run. It needs ffmpeg, and fails if a video is
     * already under way.
     */
    startVideo(): void;
    /**
     * stopVideo writes the video as VP9 in WebM into the output folder, also if the game has died.
     * A name that is taken gets a number. It fails if no video is under way.
     */
    stopVideo(name?: string): Video;
    /**
     * profile runs ticks, draws each, and times them on the real clock. Its text ends in a
     * verdict: how many frames were late, and which span was the largest inside those. Spans are
     * the game's own marks, else its sampled functions. It writes a trace for Perfetto. The run is
     * the same as with step, but the times depend on the machine and on what else it is doing.
     */
    profile(ticks?: number, options?: ProfileOptions): Profile;
    /**
     * strobe runs ticks, looks at the picture after each, and finds what flickers as opposed to
     * what moves: what blinks at least twice, shimmers or jitters, and a flash of the whole
     * picture. It writes a heat map. The run is the same as with step.
     */
    strobe(ticks?: number, options?: StrobeOptions): Strobe;
    /**
     * close ends the game, after delivering any input that is still waiting. Later calls on it
     * fail, but for tick, time and events. A live game is only detached from, and runs on. Closing
     * twice is harmless. A test closes its games by itself.
     */
    close(): void;
    /** reload loads the page again, as F5 does. The tick, the date and storage carry on. */
    reload(): void;
    /**
     * scene gives the tree of the game's objects, or the first object with that name. three.js,
     * Phaser and PixiJS scenes are found without help.
     */
    scene(name?: string): Object;
    /** camera gives the camera that the last frame was drawn with. */
    camera(): Camera;
    /** project gives the place on screen of a point of the world. */
    project(point: Point): Projection;
    /**
     * viewport gives the fit of the game's design units into the window. For a game that declares
     * no size, they are CSS pixels.
     */
    viewport(): Viewport;
    /** draws gives the 2D calls of the last frame that had any, in order. */
    draws(): Draw[];
    /**
     * texts gives the strings on screen: those drawn on a canvas, the text objects of Phaser and
     * PixiJS, and the visible text of the DOM.
     */
    texts(): Text[];
    /**
     * regions gives rectangles by name: those that the game exposes, and the visible elements that
     * have an id.
     */
    regions(): Record<string, Rect>;
  }

  /** Box is a box along the world's axes. */
  export interface Box {
    min: Point;
    max: Point;
  }

  /** Camera is the pose of the game's camera. */
  export interface Camera {
    /** projection is "perspective" or "orthographic". */
    projection: string;
    /** position is where it is. */
    position: Point;
    /** direction is the unit vector along which it looks. */
    direction: Point;
    /** fov is the vertical field of view in degrees. It is null for an orthographic camera. */
    fov: number | null;
  }

  /** CheckResult is the outcome of one of a game's own checks. */
  export interface CheckResult {
    /** name is the one that the check is offered under. */
    name: string;
    /** passed is false also if it threw. */
    passed: boolean;
    /** reason is what it has measured, or why it has not passed. It may be empty. */
    reason: string;
  }

  /** Code is source text that runs inside the game: a function, or an expression. */
  export type Code = string | ((...args: any[]) => unknown);

  /** Cost is the time of one span, function, thread or render target, in ms a frame. */
  export interface Cost {
    /** name says which. That of a function ends with its file and line. */
    name: string;
    /** mean is over all frames. */
    mean: number;
    /** worst is the most in one frame. */
    worst: number;
    /** inLate is the mean over the late frames. */
    inLate: number;
  }

  /** Culprit is the span or function that was largest inside the late frames. */
  export interface Culprit {
    /** name says which. */
    name: string;
    /** callers are those of a function, the nearest first. */
    callers: string[];
    /** frames is in how many late frames it was the largest. */
    frames: number;
    /** ms is its mean time in those. */
    ms: number;
    /** share is its part of their time, from 0 to 1. */
    share: number;
  }

  /** Diagnostic is a named value that the game reports. */
  export interface Diagnostic {
    /** name is the one that it was registered with. */
    name: string;
    /** value is what it reports now, or null if it failed. */
    value: any;
    /** error is why it failed. */
    error?: string;
  }

  /** Draw is one call that drew on a 2D layer. */
  export interface Draw {
    /** op is its name in Canvas 2D, like "fillRect". */
    op: string;
    /** args are as they were passed, before any transform. */
    args: any[];
    /** color is the #rrggbb that it drew with, or null if there was none or no single one. */
    color: string | null;
    /** alpha is its opacity, from 0 to 1. */
    alpha: number;
    /** font is the CSS font of a text, and null for anything else. */
    font: string | null;
    /** layer names what it drew on. */
    layer: string;
  }

  /** Event is something that happened in the game. */
  export interface Event {
    /** kind is "sound", "asset", "log", "error", "escape" or one of the game's own. */
    kind: string;
    /** tick is the tick in or after which it happened. */
    tick: number;
    /** time is the game time of that tick, in ms. */
    time: number;
    /** This holds the rest, which depends on the kind. */
    [field: string]: any;
  }

  /** FilmstripOptions chooses the frames of a filmstrip. */
  export interface FilmstripOptions {
    /** every is the ticks from one frame to the next. The default gives at most 12 frames. */
    every?: number;
    /** region is the part to show. The default is the whole window. */
    region?: Region;
  }

  /** Flicker is a part of the picture that flickers. */
  export interface Flicker {
    /** bounds is where it is. */
    bounds: Rect;
    /**
     * period is the mean ticks in a cycle: 2 if it changes on every tick. It is null for a single
     * flash.
     */
    period: number | null;
    /** regular tells that the cycles are equally long, to within a tick. */
    regular: boolean;
    /** pixels is how many device pixels flicker. */
    pixels: number;
    /** from is the tick of its first change. */
    from: number;
    /** to is the tick of its last. */
    to: number;
  }

  /** FrameTime is the real time of one tick. */
  export interface FrameTime {
    /** tick is its number. */
    tick: number;
    /** ms is how long it kept the game's main thread busy. */
    ms: number;
    /** late tells whether that is over the budget. */
    late: boolean;
    /** largest names the span that took most of it, or the function if no span did. */
    largest: string;
  }

  /** GPU is what draws. */
  export interface GPU {
    /** name is as its driver gives it. */
    name: string;
    /** software tells that it is the CPU, so that a player's costs will differ. */
    software: boolean;
  }

  /** MatchOptions chooses what is compared with a reference picture, and how closely. */
  export interface MatchOptions {
    /** region is the part to compare. The default is the whole window. */
    region?: Region;
    /** layer is "stage" or "screen", for that layer alone. */
    layer?: string;
    /** masks are regions that may differ. */
    masks?: Region[];
    /**
     * tolerance is by how much each channel of a pixel may differ, from 0 to 255. The default is
     * 0.
     */
    tolerance?: number;
    /** maxPixels is how many pixels may differ by more than that. The default is 0. */
    maxPixels?: number;
  }

  /**
   * Network is one of the words "libraries", "all" and "none", or a list of hosts to allow
   * beside the libraries.
   */
  export type Network = "libraries" | "all" | "none" | string[];

  /** Object is an object of the scene, in world space. */
  export interface Object {
    /** name is the one that the game gave it, or "". */
    name: string;
    /** type is its kind in lower case, like "mesh", "sprite", "text", "light" or "group". */
    type: string;
    /** position is that of its origin. */
    position: Point;
    /** bounds encloses it and its children. It is null if they have no extent. */
    bounds: Box | null;
    /** color is #rrggbb, or null if it has none. */
    color: string | null;
    /** visible is false if it or something above it is hidden. */
    visible: boolean;
    /** vertices counts those of its own geometry. It is null if it has none. */
    vertices: number | null;
    /** children are the objects under it. */
    children: Object[];
  }

  /** Options says how a game starts. The zero value gives every default. */
  export interface Options {
    /** seed seeds every random source that the game has. The default is --seed, else 1. */
    seed?: number;
    /** hz is the ticks in a second of game time. The default is the game's own, else 60. */
    hz?: number;
    /** deltas gives the lengths of the ticks in ms, over and over, in place of an even rate. */
    deltas?: number[];
    /** width is that of the window, in CSS pixels. The default is the game's own, else 1280. */
    width?: number;
    /** height is that of the window, in CSS pixels. The default is the game's own, else 720. */
    height?: number;
    /** dpr is the device pixels in a CSS pixel. The default is 1. */
    dpr?: number;
    /**
     * epoch is the date at tick 0, as ISO text. The default is 2025-01-01T00:00:00Z plus seed −
     * 1 seconds.
     */
    epoch?: string;
    /** timezone is an IANA name. The default is UTC. */
    timezone?: string;
    /** locale is a BCP 47 tag. The default is en-US. */
    locale?: string;
    /**
     * errors is "fail", by which an uncaught error in the game fails the call at its tick, or
     * "collect", which only logs it. The default is "fail".
     */
    errors?: string;
    /**
     * draw is "observed", which puts drawing off until someone looks, or "all", which draws at
     * once. The pictures are the same. The default is "observed".
     */
    draw?: string;
    /**
     * state runs in the page, and its result is the game's state. The default is what the page
     * exposes, else its render_game_to_text(), else its own globals and the objects of its scene.
     */
    state?: Code;
    /** expose runs in the page once it has loaded, and its result is taken as by framestep.expose. */
    expose?: Code;
    /** root is the folder that is served. The default is the page's own. */
    root?: string;
    /** storage is localStorage at the start. */
    storage?: Record<string, string>;
    /**
     * network says what may leave this machine: "libraries" (the default: well-known library and
     * font CDNs, cached), a list of further hosts, "all" or "none".
     */
    network?: Network;
    /** gpu draws on the machine's gpu, not in software. Pictures may then differ between machines. */
    gpu?: boolean;
    /**
     * touchscreen makes the page see a touch device, for a game that listens for fingers only on
     * one.
     */
    touchscreen?: boolean;
    /** routes serves URLs that start with a key from the file or folder that is its value. */
    routes?: Record<string, string>;
    /**
     * args are the arguments of a game that is a program. A page ignores them, and cwd and env
     * too.
     */
    args?: string[];
    /** cwd is the working directory of a program. The default is the game's folder. */
    cwd?: string;
    /** env is added to the environment of a program. */
    env?: Record<string, string>;
    /**
     * launch starts a live game if it is not running: a program and its arguments. It runs in cwd,
     * by default the folder of the file that names it, with env and args.
     */
    launch?: string[];
    /**
     * build is the file or folder of a live game's mod. A game that runs an older build is
     * launched again if framestep launched it, and is otherwise refused.
     */
    build?: string;
    /** reset asks a live game to reset itself when it is opened. The default is true. */
    reset?: boolean;
    /** answerTimeout is the real ms for which a live game may be silent. The default is 5000. */
    answerTimeout?: number;
    /**
     * launchTimeout is the real ms that a live game may take from its launch to its first answer.
     * The default is 120000.
     */
    launchTimeout?: number;
  }

  /** PixelOptions chooses what Pixel reads. */
  export interface PixelOptions {
    /** layer is "stage" or "screen", for the pixels of that layer alone. */
    layer?: string;
    /** in makes the position relative to the top left corner of a region. */
    in?: Region;
  }

  /** Point is a place or a direction in the game's world. */
  export interface Point {
    x: number;
    y: number;
    z: number;
  }

  /** PointOptions says what a position is measured from. */
  export interface PointOptions {
    /** in makes the position relative to the top left corner of a region. */
    in?: Region;
  }

  /** Profile is where the real time of some frames went. All times are in ms. */
  export interface Profile {
    /** budget is the time over which a frame is late. */
    budget: number;
    /** late is how many frames were. */
    late: number;
    /** median is the time of the middle frame. */
    median: number;
    /** worst is the time of the longest frame. */
    worst: number;
    /** culprit is what was largest inside the late frames, or null if none was late. */
    culprit: Culprit | null;
    /** frames has one entry for each tick. */
    frames: FrameTime[];
    /**
     * spans are the game's own marks, each without those inside it. Names in brackets are not the
     * game's.
     */
    spans: Cost[];
    /** functions are sampled. Each includes what it calls outside the game's own code. */
    functions: Cost[];
    /** threads is the work of other threads, which makes no frame late. */
    threads: Cost[];
    /**
     * targets is the cost of drawing to each canvas and WebGL framebuffer, which makes no frame
     * late.
     */
    targets: Cost[];
    /** gpu is what drew the targets, or null if that is not known. */
    gpu: GPU | null;
    /** trace is the path of a file that https://ui.perfetto.dev opens. */
    trace: string;
    /** verdict says how many frames were late, and why. */
    verdict: string;
    /** text is all of this as a report, whose last line is the verdict. */
    text: string;
  }

  /** ProfileOptions says which frames are late. */
  export interface ProfileOptions {
    /** budget is the most ms that a frame may take. The default is the length of a tick. */
    budget?: number;
  }

  /** Projection is where a point of the world is on screen. */
  export interface Projection {
    /** x is in the units that move and pixel take. */
    x: number;
    /** y runs down from the top. */
    y: number;
    /** depth goes from −1 at the near plane to 1 at the far one. It is 0 in a 2D game. */
    depth: number;
    /** visible tells whether the point is within the camera's view. */
    visible: boolean;
  }

  /** RealtimeOptions sets the pace of Realtime. */
  export interface RealtimeOptions {
    /** scale is the ms of game time in a real one. The default is 1. */
    scale?: number;
  }

  /** Rect is a rectangle, in the units of positions. */
  export interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
  }

  /** Region is a part of the screen: a name from regions(), a CSS selector, or a rectangle. */
  export type Region = string | Rect;

  /** SelfTestResult is the outcome of all of a game's own checks. */
  export interface SelfTestResult {
    /** passed is how many have passed. */
    passed: number;
    /** total is how many have run. */
    total: number;
    /** results has one for each, in the game's order. */
    results: CheckResult[];
    /** report is the same as text, a line for each. */
    report: string;
  }

  /** Shot is a picture that has been written. */
  export interface Shot {
    /** path is that of the PNG file. */
    path: string;
    /** width is in device pixels. */
    width: number;
    /** height is in device pixels. */
    height: number;
    /** tick is when it was taken. */
    tick: number;
    /** hash stands for its pixels. */
    hash: string;
  }

  /** ShotOptions chooses what Shot shows. */
  export interface ShotOptions {
    /** region is the part to show. The default is the whole window. */
    region?: Region;
    /** layer is "stage" or "screen", for that layer alone. */
    layer?: string;
    /** scale resizes the picture. The default is 1. */
    scale?: number;
  }

  /** Status is where a game stands. */
  export interface Status {
    /** host is what runs the game: "web", "engine", "ebitengine", "love", "godot" or "dotnet". */
    host: string;
    /** abilities lists what this host can do. */
    abilities: string[];
    /** phase is "booting" until the ready that the game exposes says otherwise, and then "ready". */
    phase: string;
    /** clock is "stepped": game time moves only when told; or "live": the game runs on its own. */
    clock: string;
    /** tick is the number of ticks so far. */
    tick: number;
    /** seed is the seed of this run. */
    seed: number;
    /** hash is that of the state. It is null if the state is empty or too large. */
    hash: string | null;
    /** summary is what the game says of itself, if it exposes a summary. */
    summary?: string;
    /** game is the game's own status, if it exposes one. */
    game?: any;
  }

  /** Strobe is what flickered in some ticks. */
  export interface Strobe {
    /** regions are the parts that did, the largest first, and at most 50. */
    regions: Flicker[];
    /** heatMap is the path of a PNG file: flicker is red to yellow, and motion blue. */
    heatMap: string;
    /** text is all of this as a report, whose last line is the verdict. */
    text: string;
  }

  /** StrobeOptions chooses what Strobe watches. */
  export interface StrobeOptions {
    /** region is the part to watch. The default is the whole window. */
    region?: Region;
    /**
     * threshold is by how much a channel of a pixel may change in a tick unnoticed, from 0 to 254.
     * The default is 8.
     */
    threshold?: number;
  }

  /** TapOptions sets the length of a tap. */
  export interface TapOptions {
    /** ticks is for how many ticks it stays down. The default is 1. */
    ticks?: number;
  }

  /** Text is a string on screen. */
  export interface Text {
    /** text is what it says. */
    text: string;
    /** bounds is where it is. */
    bounds: Rect;
  }

  /** Video is a recording that has been written. */
  export interface Video {
    /** path is that of the WebM file. It is "" if there was no frame, and so no file. */
    path: string;
    /** bytes is the size of the file. */
    bytes: number;
    /** width is in device pixels. */
    width: number;
    /** height is in device pixels. */
    height: number;
    /** frames lists the frames, one for each tick. */
    frames: VideoFrame[];
    /** ended says that frames past 3,600 were turned away. */
    ended: boolean;
  }

  /** VideoFrame is one frame of a video. */
  export interface VideoFrame {
    /** tick is the tick whose picture it shows. */
    tick: number;
    /** time is the game time of that tick, in ms. In the file, times count from the first frame. */
    time: number;
  }

  /** Viewport maps the game's design units to device pixels: device = offset + design × scale. */
  export interface Viewport {
    /** scale is the device pixels in a design unit. */
    scale: number;
    /** offsetX is the width of the bar on the left. */
    offsetX: number;
    /** offsetY is the height of the bar at the top. */
    offsetY: number;
  }

  /** WaitOptions bounds a wait. */
  export interface WaitOptions {
    /** within is the most ticks to run. The default is 600. */
    within?: number;
  }
}

/** Inside the game, and so inside the functions given to eval and as the state and expose options. */
declare const framestep: {
  /** The variables that the game's loop closes over, live and writable. */
  scope(): any;
  /** The instances of a class that existed when it first found any. */
  find(className: string): any[];
  /** Offers state, verbs, regions and more, as the option expose of open does. */
  expose(offer: object): void;
  /** Logs an event of the game's own. */
  emit(kind: string, fields?: object): void;
  readonly seed: number;
  /** This tick's exact length in ms. */
  readonly delta: number;
};
