// Reads the parameters of a function from its source.

import type { AnyFunction } from "./verbs";

const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|(["'`])(?:\\.|(?!\1)[^\\])*\1/g;
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g;

/** The text of each parameter, with what it has in brackets left out. */
function declared(source: string): string[] {
  const code = source.replace(COMMENT_OR_STRING, " ");
  const bare = /^(?:async\s+)?([\w$]+)\s*=>/.exec(code);
  if (bare) return [bare[1]];
  const start = code.indexOf("(") + 1;
  let end = start;
  for (let depth = 1; depth > 0 && end < code.length; end++) {
    if (code[end] === "(") depth++;
    if (code[end] === ")") depth--;
  }
  let list = code.slice(start, end - 1);
  while (list.search(BRACKETED) >= 0) list = list.replace(BRACKETED, "#");
  return list.split(",").filter((parameter) => parameter.trim());
}

/** Writes them in TypeScript. A function without source may take anything. */
export function paramsOf(found: AnyFunction): string {
  const source = Function.prototype.toString.call(found);
  if (/\{\s*\[native code\]\s*\}$/.test(source)) return "...args: any[]";
  return declared(source)
    .map((parameter, index) => {
      const [, dots, name] = /^\s*(\.\.\.)?\s*([\w$]*)/.exec(parameter) as RegExpExecArray;
      const label = name || `options${index + 1}`;
      return dots ? `...${label}: any[]` : `${label}${index < found.length ? "" : "?"}: any`;
    })
    .join(", ");
}
