// The page in the viewer's window. It shows pictures, and tells the host what a person does.

/** Input of package host. Positions are pixels of the picture. */
interface Input {
  kind: "key" | "button" | "move" | "moveBy" | "wheel" | "touch" | "pad" | "padAxis" | "end";
  code?: string;
  down?: boolean;
  id?: number;
  x?: number;
  y?: number;
}

interface Settings {
  title: string;
  width: number;
  height: number;
  dpr: number;
  mouseButtons: string[];
  padButtons: string[];
  padAxes: string[];
}

/** A picture, or the part of one that has changed. */
interface Update {
  file: string;
  x: number;
  y: number;
  isPointerLocked: boolean;
}

declare function tellHost(input: string): void;

const DEAD_ZONE = 0.15;
const AXIS_STEPS = 10;
const STICKS = 4;
const PIXELS_PER_LINE = 16;
const MOUSE_BITS = [1, 4, 2, 8, 16];

const canvas = document.createElement("canvas");
const held = new Map<string, Input>();
const axes = new Map<string, number>();
const fingers = new Map<number, number>();
let wantsLock = false;

const tell = (input: Input): void => tellHost(JSON.stringify(input));

function press(kind: Input["kind"], code: string, down: boolean): void {
  if (held.has(code) === down) return;
  if (down) held.set(code, { kind, code });
  else held.delete(code);
  tell({ kind, code, down });
}

function releaseAll(): void {
  for (const [code, { kind }] of held) press(kind, code, false);
}

/** The CSS pixels that one of the picture covers. The picture fits the window, from its top left corner. */
const zoom = (): number => Math.min(innerWidth / canvas.width, innerHeight / canvas.height);

function positionOf({ clientX, clientY }: PointerEvent): { x: number; y: number } {
  const within = (css: number, side: number): number => Math.min(Math.max(css / zoom(), 0), side - 1);
  return { x: within(clientX, canvas.width), y: within(clientY, canvas.height) };
}

function onKey(event: KeyboardEvent): void {
  if (event.code === "F11") return;
  event.preventDefault();
  if ((event.ctrlKey || event.metaKey) && event.key === "w") tell({ kind: "end" });
  else press("key", event.code, event.type === "keydown");
  // macOS reports no release of a key while Command is down.
  if (event.type === "keyup" && event.key === "Meta") releaseAll();
}

function onFinger(event: PointerEvent): void {
  if (event.type === "pointerdown") {
    let free = 0;
    while ([...fingers.values()].includes(free)) free++;
    fingers.set(event.pointerId, free);
  }
  const id = fingers.get(event.pointerId);
  if (id === undefined) return;
  const down = event.type === "pointerdown" || event.type === "pointermove";
  if (!down) fingers.delete(event.pointerId);
  tell({ kind: "touch", id, down, ...positionOf(event) });
}

function onMouse(event: PointerEvent, buttons: string[]): void {
  if (event.type === "pointerdown" && wantsLock) lockPointer();
  else if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
  if (document.pointerLockElement) tell({ kind: "moveBy", x: event.movementX, y: event.movementY });
  else if (!wantsLock && event.type !== "pointercancel") tell({ kind: "move", ...positionOf(event) });
  for (const [index, code] of buttons.entries())
    press("button", code, (event.buttons & MOUSE_BITS[index]) !== 0);
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const unit = [1, PIXELS_PER_LINE, innerHeight][event.deltaMode];
  tell({ kind: "wheel", x: event.deltaX * unit, y: event.deltaY * unit });
}

function lockPointer(): void {
  // A browser refuses it just after Escape; the next click asks again.
  if (!document.pointerLockElement) canvas.requestPointerLock().catch(() => {});
}

/** The browser keeps the Escape that ends its lock, so the game is given another. */
function onLockChange(): void {
  if (document.pointerLockElement || !wantsLock) return;
  press("key", "Escape", true);
  press("key", "Escape", false);
}

function pollPad(settings: Settings): void {
  const pad = navigator.getGamepads().find((found) => found?.mapping === "standard");
  for (const [index, code] of settings.padButtons.entries())
    press("pad", code, pad?.buttons[index]?.pressed ?? false);
  for (const [index, code] of settings.padAxes.slice(0, STICKS).entries()) {
    const position = pad?.axes[index] ?? 0;
    const x = Math.abs(position) < DEAD_ZONE ? 0 : Math.round(position * AXIS_STEPS) / AXIS_STEPS;
    if (x !== (axes.get(code) ?? 0)) tell({ kind: "padAxis", code, x });
    axes.set(code, x);
  }
  requestAnimationFrame(() => pollPad(settings));
}

function listen(settings: Settings): void {
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey);
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) =>
      event.pointerType === "touch" ? onFinger(event) : onMouse(event, settings.mouseButtons),
    );
  }
  // The browser would open a menu, go back or start to scroll.
  for (const type of ["contextmenu", "mousedown", "mouseup"])
    addEventListener(type, (event) => event.preventDefault());
  addEventListener("wheel", onWheel, { passive: false });
  addEventListener("blur", releaseAll);
  addEventListener("gamepadconnected", () => pollPad(settings), { once: true });
  document.addEventListener("pointerlockchange", onLockChange);
}

/** Gives the size that the window must have, with its frame. */
export function start(settings: Settings): { width: number; height: number } {
  const { title, width, height, dpr } = settings;
  Object.assign(canvas, { width, height });
  canvas.style.cssText =
    "position: fixed; inset: 0; width: 100%; height: 100%; object-fit: contain; object-position: 0 0; touch-action: none";
  document.title = title;
  document.body.style.background = "black";
  document.body.append(canvas);
  listen(settings);
  return {
    width: Math.min(Math.round(width / dpr) + outerWidth - innerWidth, screen.availWidth),
    height: Math.min(Math.round(height / dpr) + outerHeight - innerHeight, screen.availHeight),
  };
}

export async function show({ file, x, y, isPointerLocked }: Update): Promise<void> {
  if (isPointerLocked !== wantsLock) {
    wantsLock = isPointerLocked;
    if (wantsLock) lockPointer();
    else document.exitPointerLock();
  }
  if (!file) return;
  const text = atob(file);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const picture = await createImageBitmap(new Blob([bytes]));
  const context = canvas.getContext("2d", { alpha: false });
  context?.clearRect(x, y, picture.width, picture.height);
  context?.drawImage(picture, x, y);
  picture.close();
}
