// A list of any length, of which only the rows in view are elements.

import { fill, make, styled } from "./dom";

const SPARE_ROWS = 8;
let lists = 0;

export interface RowOptions {
  label: string;
  height: number;
  draw(index: number): HTMLElement;
  /** Called for a click, and for the keys up and down. */
  choose?(index: number): void;
  /** Tells the rows that cannot be chosen, such as headings. */
  isInert?(index: number): boolean;
  /** Called for a click, and for Enter. */
  activate?(index: number): void;
}

export class Rows {
  readonly element: HTMLElement;
  chosen = -1;
  #options: RowOptions;
  #content = make("div.content", { role: "presentation" });
  #count = 0;
  #id = `list-${lists++}`;
  #isRevealDue = false;

  constructor(options: RowOptions) {
    this.#options = options;
    const attributes = { role: "listbox", tabindex: 0, "aria-label": options.label };
    this.element = make("div.rows", attributes, this.#content);
    this.element.addEventListener("scroll", () => this.#draw());
    this.element.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.show(this.#count, this.chosen, this.#isRevealDue)).observe(this.element);
  }

  /** Draws the rows anew. With `reveal`, it scrolls to the chosen one if that is out of view. */
  show(count: number, chosen: number, reveal = true): void {
    const { height } = this.#options;
    const { scrollTop, clientHeight } = this.element;
    this.#count = count;
    this.chosen = chosen;
    this.#content.style.height = `${count * height}px`;
    this.#isRevealDue = reveal && clientHeight === 0;
    const top = chosen * height;
    if (reveal && chosen >= 0 && (top < scrollTop || top + height > scrollTop + clientHeight)) {
      this.element.scrollTop = top - (clientHeight - height) / 2;
    }
    this.#draw();
  }

  /** Chooses the next row that can be, in a direction. */
  move(direction: number): void {
    let index = this.chosen + direction;
    while (index >= 0 && index < this.#count && this.#options.isInert?.(index)) index += direction;
    if (index >= 0 && index < this.#count) this.#choose(index);
  }

  #choose(index: number): void {
    this.show(this.#count, index);
    this.#options.choose?.(index);
  }

  #press(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") this.move(1);
    else if (event.key === "ArrowUp") this.move(-1);
    else if (event.key === "Enter" && this.chosen >= 0) this.#options.activate?.(this.chosen);
    else return;
    event.preventDefault();
  }

  #draw(): void {
    const { height } = this.#options;
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(Math.floor(scrollTop / height) - SPARE_ROWS, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / height) + SPARE_ROWS, this.#count);
    fill(
      this.#content,
      Array.from({ length: Math.max(end - first, 0) }, (_, offset) => this.#row(first + offset)),
    );
    this.element.setAttribute("aria-activedescendant", this.chosen < 0 ? "" : `${this.#id}-${this.chosen}`);
  }

  #row(index: number): HTMLElement {
    const { height, draw, isInert, activate } = this.#options;
    const row = styled(draw(index), { top: `${index * height}px`, height: `${height}px` });
    row.classList.add("row");
    row.role = isInert?.(index) ? "presentation" : "option";
    if (row.role === "option") {
      row.id = `${this.#id}-${index}`;
      row.ariaSelected = String(index === this.chosen);
      row.addEventListener("click", () => {
        this.#choose(index);
        activate?.(index);
      });
    }
    return row;
  }
}
