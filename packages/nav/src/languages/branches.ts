import { blank } from "./macros.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|el|endif).*/gm;
const NOT_CODE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

function isUnbalanced(code: string): boolean {
  const bare = code.replace(NOT_CODE, "");
  return bare.split("{").length !== bare.split("}").length;
}

/**
 * Where the branches of an `#if` each open or close a brace, or the first passes `alsoIf`, blanks all but the first, and the directives. Fingerprints
 * are of the original text, so they still cover every branch.
 */
export function firstBranches(source: string, alsoIf?: (branch: string) => boolean): string {
  const open: { start: number; body: number; second?: number }[] = [];
  const cuts: [number, number][] = [];
  for (const { 0: line, 1: word, index } of source.matchAll(DIRECTIVE)) {
    const inner = open.at(-1);
    if (word === "if") open.push({ start: index, body: index + line.length });
    else if (word === "el" && inner) inner.second ??= index;
    else if (open.pop() && inner) {
      const first = source.slice(inner.body, inner.second ?? index);
      if (!(inner.second && isUnbalanced(first)) && !alsoIf?.(first)) continue;
      cuts.push([inner.start, inner.body], [inner.second ?? index, index + line.length]);
    }
  }
  let result = "";
  for (const [start, end] of cuts.sort((a, b) => a[0] - b[0])) {
    if (start >= result.length) result += source.slice(result.length, start) + blank(source.slice(start, end));
  }
  return result + source.slice(result.length);
}
