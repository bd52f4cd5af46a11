// The rows and titles of test.each and describe.each.

import { fill, format } from "./format";
import { type Fields, isObject } from "./kinds";

/** Gives the arguments of each case, from a list or from a table written as a template literal. */
export function casesOf(table: unknown, cells: unknown[]): unknown[][] {
  if (!Array.isArray(table)) throw new TypeError(`each takes an array of cases, not ${format(table)}`);
  if (!("raw" in table)) return table.every(Array.isArray) ? table : table.map((row) => [row]);

  const columns = String(table[0]).split("|");
  const cases = [];
  for (let start = 0; start < cells.length; start += columns.length) {
    cases.push([Object.fromEntries(columns.map((column, index) => [column.trim(), cells[start + index]]))]);
  }
  return cases;
}

/** Fills a title's printf marks, %# and %$ (the case's number from 0 and from 1), $0 and $field.path. */
export function titleOf(template: string, args: unknown[], index: number): string {
  const show = (value: unknown) => format(value, 40);
  const rest = [...args];
  return template.replace(/%.|\$[$\w]+(?:\.[$\w]+)*/g, (mark) => {
    if (mark === "%#") return String(index);
    if (mark === "%$") return String(index + 1);
    if (mark.startsWith("%")) return fill(mark, rest, show);

    const keys = mark.slice(1).split(".");
    const byPosition = /^\d+$/.test(keys[0]);
    if (!byPosition && !isObject(args[0])) return mark;
    const value = keys.reduce(
      (part, key) => (part as Fields | undefined)?.[key],
      byPosition ? args : args[0],
    );
    return typeof value === "string" ? `'${value}'` : show(value);
  });
}
