// Runs source text from a test among the game's globals.

const RealFunction = Function;
// biome-ignore lint/security/noGlobalEval: running the test's code in the page is the job
const globalEval = eval;

const MOST_COMPILED = 200;
const compiled = new Map<string, () => unknown>();

function compile(source: string): () => unknown {
  try {
    return new RealFunction(`return (${source}\n)`) as () => unknown;
  } catch {
    return () => globalEval(source);
  }
}

/** Runs a function with `args`, an expression or statements, and gives the result. */
export function runCode(source: string, args: unknown[] = []): unknown {
  let evaluate = compiled.get(source);
  if (!evaluate) {
    if (compiled.size === MOST_COMPILED) compiled.clear();
    evaluate = compile(source);
    compiled.set(source, evaluate);
  }
  const result = evaluate();
  return typeof result === "function" ? result(...args) : result;
}
