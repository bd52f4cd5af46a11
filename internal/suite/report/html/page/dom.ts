// Makes elements. Text only ever becomes text nodes, so nothing from a game or a test is markup.

export type Child = Node | string | false | undefined | Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

/** Characters that would hide or reorder the text around them. */
const ACTIVE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function printable(text: string): string {
  const written = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(ACTIVE, written);
}

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "string") return [printable(child)];
  return child ? [child] : [];
}

/** Replaces the children of an element. */
export function fill<T extends Element>(element: T, ...children: Child[]): T {
  const fragment = document.createDocumentFragment();
  for (const node of nodesOf(children)) fragment.append(node);
  element.replaceChildren(fragment);
  return element;
}

function assign<T extends Element>(element: T, attributes: Attributes): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/** Makes an element from its tag and classes, as in "button.chip". A function is a listener, as `onclick`. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag as Tag);
  if (classes.length > 0) element.className = classes.join(" ");
  return fill(assign(element, attributes), children);
}

export function makeSVG(tag: string, attributes: Attributes, ...children: Child[]): Element {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

export function styled<T extends HTMLElement>(element: T, style: Record<string, string>): T {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  return element;
}

/** A titled box, with controls at the right of its title. */
export function panel(name: string, title: Child, controls: Child, ...content: Child[]): HTMLElement {
  const heading = make("header", {}, make("h3", {}, title), make("div.controls", {}, controls));
  return make(`section.panel.${name}`, {}, heading, content);
}

export const placeholder = (...text: Child[]): HTMLElement => make("p.placeholder", {}, text);

/** A row of buttons of which one is pressed. */
export function choice(
  label: string,
  options: Child[],
  chosen: number,
  choose: (option: number) => void,
): HTMLElement {
  const buttons = options.map((option, index) => {
    const onclick = () => {
      for (const button of buttons) button.setAttribute("aria-pressed", String(button === buttons[index]));
      choose(index);
    };
    return make("button", { "aria-pressed": index === chosen, onclick }, option);
  });
  return make("div.choice", { role: "group", "aria-label": label }, buttons);
}
