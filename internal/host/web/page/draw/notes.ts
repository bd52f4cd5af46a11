// What we know of a browser's object, kept in a private field of it. Nothing else can see the field,
// and it is several times quicker to read than a WeakMap, which counts on every draw call.

class Given {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is what puts a subclass's fields on `object`
    return object;
  }
}

class Noted extends Given {
  #note: object | undefined;

  static get(object: unknown): object | undefined {
    // Nearly every object that is asked about has the field, and `in` costs more than reading it.
    try {
      return object ? (object as Noted).#note : undefined;
    } catch {
      return undefined;
    }
  }

  static set(object: object, note: object | undefined): void {
    (#note in object ? object : new Noted(object)).#note = note;
  }
}

export const noteOf = Noted.get;
export const setNote = Noted.set;
