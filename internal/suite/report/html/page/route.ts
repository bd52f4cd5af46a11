// What is shown is kept in the address, so that it can be reloaded and shared.

type Key = "view" | "test" | "tab" | "tick" | "q" | "verdict" | "game";

const current = () => new URLSearchParams(location.hash.slice(1));

export const read = (key: Key): string => current().get(key) ?? "";

function addressWith(changes: Partial<Record<Key, string>>): string {
  const parameters = current();
  for (const [key, value] of Object.entries(changes)) {
    if (value) parameters.set(key, value);
    else parameters.delete(key);
  }
  return `#${parameters}`;
}

/** Records what is shown already. */
export function note(changes: Partial<Record<Key, string>>): void {
  history.replaceState(null, "", addressWith(changes));
}

/** Shows something else, as a step that the browser's Back undoes. */
export function go(changes: Partial<Record<Key, string>>): void {
  location.hash = addressWith(changes);
}

export const addressOfTest = (id: string): string => `#${new URLSearchParams({ test: id })}`;
