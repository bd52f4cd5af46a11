// Tells the other topics of elements that come and go, however they were made.

import { hooks } from "../core/hooks";
import { onDocument } from "../core/realm";
import { expectUnseenRequests, hideBindings, markRequests } from "./signals";

interface Watcher<E extends Element> {
  added?: (element: E) => void;
  /** Its src, srcdoc or href now has another value. */
  changed?: (element: E) => void;
  removed?: (element: E) => void;
}

const SOURCES = ["src", "srcdoc", "href"];
const watchers = new Map<string, Watcher<Element>[]>();
let selector = "";
let hasChanged = false;

export function onElement<E extends Element>(tag: string, watcher: Watcher<E>): void {
  watchers.set(tag, [...(watchers.get(tag) ?? []), watcher as Watcher<Element>]);
  selector = [...watchers.keys()].join();
}

/** Makes the browser ask now for the images and fonts that it would ask for at its next real frame. */
function flushRequests(): void {
  if (!hasChanged) return;
  hasChanged = false;
  const mayNeedFont =
    document.fonts.size > 0 && [...document.fonts].some((face) => face.status === "unloaded");
  if (mayNeedFont) document.documentElement?.getBoundingClientRect();
  expectUnseenRequests();
}

function noteChange(): void {
  hasChanged = true;
}

function tell(element: Element, what: keyof Watcher<Element>): void {
  for (const watcher of watchers.get(element.localName) ?? []) watcher[what]?.(element);
}

/** Collects the watched elements at and under `nodes`. */
function collect(nodes: NodeList, found: Set<Element>): void {
  for (const node of nodes) {
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    const element = node as Element;
    noteChange();
    if (watchers.has(element.localName)) found.add(element);
    if (element.firstElementChild) for (const inner of element.querySelectorAll(selector)) found.add(inner);
  }
}

function digest(records: MutationRecord[]): void {
  const [added, removed, changed] = [new Set<Element>(), new Set<Element>(), new Set<Element>()];
  for (const record of records) {
    const element = record.target as Element;
    const name = record.attributeName;
    if (!name) {
      collect(record.addedNodes, added);
      collect(record.removedNodes, removed);
    } else if (SOURCES.includes(name)) {
      if (element.getAttribute(name) !== record.oldValue || element.localName === "iframe")
        changed.add(element);
    } else {
      noteChange();
    }
  }
  for (const element of removed) tell(element, "removed");
  for (const element of added) if (element.isConnected) tell(element, "added");
  for (const element of changed) if (!added.has(element)) tell(element, "changed");
}

export function installWatcher(): void {
  hideBindings();
  const structure = new MutationObserver(digest);
  // Games write inline styles in bulk, so these are not looked into.
  const styles = new MutationObserver(noteChange);
  onDocument(() => {
    const attributeFilter = [...SOURCES, "class", "id", "hidden"];
    structure.observe(document, { subtree: true, childList: true, attributeFilter, attributeOldValue: true });
    styles.observe(document, { subtree: true, attributeFilter: ["style"] });
  });
  hooks.rest.unshift(flushRequests, markRequests);
}
