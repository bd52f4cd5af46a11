/** A binary heap whose items know their place, so that any can be removed quickly. */
export class Heap<T extends { index: number }> {
  private readonly items: T[] = [];

  constructor(private readonly isBefore: (a: T, b: T) => boolean) {}

  first(): T | undefined {
    return this.items[0];
  }

  add(item: T): void {
    this.settle(item, this.items.push(item) - 1);
  }

  /** Does nothing if `item` is not in the heap. */
  remove(item: T): void {
    if (item.index < 0) return;
    const last = this.items.pop() as T;
    if (last !== item) this.settle(last, item.index);
    item.index = -1;
  }

  /** Puts `item` into the gap at `index`, and moves it up or down to its place. */
  private settle(item: T, index: number): void {
    const { items, isBefore } = this;
    let gap = index;
    const fillFrom = (source: number): void => {
      items[gap] = items[source];
      items[gap].index = gap;
      gap = source;
    };
    while (gap > 0 && isBefore(item, items[(gap - 1) >> 1])) fillFrom((gap - 1) >> 1);
    for (let child = 2 * gap + 1; child < items.length; child = 2 * gap + 1) {
      if (child + 1 < items.length && isBefore(items[child + 1], items[child])) child++;
      if (!isBefore(items[child], item)) break;
      fillFrom(child);
    }
    items[gap] = item;
    item.index = gap;
  }
}
