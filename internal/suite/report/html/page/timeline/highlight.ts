// Colours JavaScript and TypeScript, well enough to read.

import { type Child, make } from "../dom";

const KEYWORDS =
  "as async await break case catch class const continue default else export for from function if import in " +
  "interface let new of return switch throw try type typeof var while";

const TOKENS = {
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
  string: /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\[\s\S])*`?/,
  number: /\b(?:\d[\w.]*|true|false|null|undefined|NaN|Infinity)\b/,
  keyword: new RegExp(`(?<![.\\w$])(?:${KEYWORDS.replaceAll(" ", "|")})\\b(?!:)`),
  called: /[\w$]+(?=\()/,
  plain: /[\w$]+|[^\w$"'`/]+|[\s\S]/,
};

const NAMES = Object.keys(TOKENS);
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map((pattern) => `(${pattern.source})`)
    .join("|"),
  "g",
);

/** Gives the pieces of each line. */
export function highlight(code: string): Child[][] {
  const lines: Child[][] = [[]];
  for (const match of code.replaceAll("\r\n", "\n").matchAll(TOKEN)) {
    const name = NAMES.find((_, group) => match[group + 1] !== undefined);
    match[0].split("\n").forEach((piece, offset) => {
      if (offset > 0) lines.push([]);
      lines[lines.length - 1].push(name === "plain" ? piece : make(`span.${name}`, {}, piece));
    });
  }
  return lines;
}
