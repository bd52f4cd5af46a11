const MOST_ENTRIES = 1024;

/** Remembers the results of `compute` for a bounded number of texts. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_ENTRIES) results.clear();
      result = compute(text);
      results.set(text, result);
    }
    return result;
  };
}
