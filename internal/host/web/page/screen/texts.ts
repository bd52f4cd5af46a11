// The strings on screen: on canvases, in scenes and in the DOM.

import { canvasTexts } from "../draw";
import { sceneTexts } from "../scene/readings";
import type { Rect } from "../state/expose";
import { isShown, pages } from "./regions";
import { boxOf, contentBoxOf, currentFit, inWindow, toDesign } from "./viewport";

/** Text of screen.go. */
interface Text {
  text: string;
  bounds: Rect;
}

const INPUTS_WITHOUT_TEXT = /^(checkbox|radio|range|color|file|image|hidden|password)$/;

function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function isOnScreen(element: Element): boolean {
  const frame = element.ownerDocument.defaultView?.frameElement;
  return isShown(element) && (!frame || isOnScreen(frame));
}

/** In CSS pixels of the top window. */
function* textsOnCanvases(): Generator<Text> {
  for (const { text, canvas, x, y, width, height } of canvasTexts()) {
    if (!("isConnected" in canvas) || !canvas.isConnected || !isOnScreen(canvas)) continue;
    const box = contentBoxOf(canvas);
    const [across, down] = [box.width / canvas.width, box.height / canvas.height];
    yield {
      text,
      bounds: { x: box.x + x * across, y: box.y + y * down, width: width * across, height: height * down },
    };
  }
}

/** Tells whether an element around `element` cuts all of `bounds` off, or is too small to show any of it. */
function isClipped(element: Element | null, bounds: Rect): boolean {
  if (!element || element === element.ownerDocument.body) return false;
  const { overflow, position, display } = getComputedStyle(element);
  if (overflow !== "visible" && display !== "inline" && display !== "contents") {
    const box = boxOf(element);
    if (box.width <= 1 || box.height <= 1 || !overlaps(box, bounds)) return true;
  }
  if (position === "fixed") return false;
  return isClipped(
    position === "absolute" ? (element as HTMLElement).offsetParent : element.parentElement,
    bounds,
  );
}

/** What a form control shows, which is in no text node. */
function shownValue(element: Element): string | undefined {
  const { localName, type, value, placeholder } = element as HTMLInputElement;
  if (localName === "select") return (element as HTMLSelectElement).selectedOptions[0]?.label ?? "";
  if (localName !== "input" && localName !== "textarea") return undefined;
  return INPUTS_WITHOUT_TEXT.test(type) ? "" : value || placeholder;
}

/** Gives each run of text nodes under `parent` as one text, in CSS pixels of the top window. */
function* textsUnder(parent: Element | ShadowRoot, owner: Element): Generator<Text> {
  let run: Node[] = [];
  function* endRun(): Generator<Text> {
    const text = run
      .map((node) => node.nodeValue)
      .join("")
      .replace(/\s+/g, " ")
      .trim();
    const [first, last] = [run[0], run[run.length - 1]];
    run = [];
    if (!text || !isShown(owner)) return;
    const range = owner.ownerDocument.createRange();
    range.setStart(first, 0);
    range.setEnd(last, last.nodeValue?.length ?? 0);
    const bounds = inWindow(owner, range.getBoundingClientRect());
    if (!isClipped(owner, bounds)) yield { text, bounds };
  }
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) run.push(node);
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    yield* endRun();
    yield* textsOf(node as Element, owner);
  }
  yield* endRun();
}

/** `outer` is the nearest element above that has a box. */
function* textsOf(element: Element, outer: Element): Generator<Text> {
  const hasBox = element.checkVisibility();
  if (!hasBox && getComputedStyle(element).display !== "contents") return;
  const value = shownValue(element);
  if (value === undefined) {
    if (element.shadowRoot) yield* textsUnder(element.shadowRoot, hasBox ? element : outer);
    yield* textsUnder(element, hasBox ? element : outer);
  } else if (isShown(element) && !isClipped(element, boxOf(element))) {
    yield { text: value, bounds: boxOf(element) };
  }
}

function* textsInPages(): Generator<Text> {
  for (const { documentElement, defaultView } of pages()) {
    const frame = defaultView?.frameElement;
    if (!documentElement || (frame && !isOnScreen(frame))) continue;
    for (const found of textsOf(documentElement, documentElement)) {
      if (!frame || overlaps(found.bounds, boxOf(frame))) yield found;
    }
  }
}

export function texts(): Text[] {
  const fit = currentFit();
  const window = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const onScreen = (found: Iterable<Text>): Text[] => {
    return [...found]
      .filter(({ text, bounds }) => text.trim() && bounds.width > 0 && overlaps(bounds, window))
      .map(({ text, bounds }) => ({ text, bounds: toDesign(bounds, fit) }));
  };
  const inScenes = [...sceneTexts()];
  // An engine that draws in 2D puts its text objects on the canvas too, a line at a time.
  const isRepeat = ({ text, bounds }: Text): boolean => {
    return inScenes.some((other) => other.text.includes(text.trim()) && overlaps(other.bounds, bounds));
  };
  return [
    ...onScreen(textsOnCanvases()).filter((found) => !isRepeat(found)),
    ...inScenes,
    ...onScreen(textsInPages()),
  ];
}
