import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Structure } from "../item.ts";
import { type Key, structureOfKeys } from "./keys.ts";

const MAX_REPAIRS = 20;

/** The key at `path` below `parent`, made if need be. Every key on the way grows to hold `range`. */
function reach(parent: Key, path: (string | number)[], [start, end]: AST.Range): Key {
  let at = parent;
  for (const part of path) {
    if (typeof part === "number") at.list = true;
    let next = at.children.findLast((key) => key.name === String(part));
    if (!next) {
      next = { name: String(part), start, end, children: [] };
      at.children.push(next);
    }
    next.end = Math.max(next.end, end);
    at = next;
  }
  return at;
}

function fill(key: Key, node: AST.TOMLContentNode): void {
  if (node.type === "TOMLInlineTable") for (const pair of node.body) addPair(key, pair);
  else if (node.type === "TOMLArray") {
    key.list = true;
    for (const [index, each] of node.elements.entries()) fill(reach(key, [index], each.range), each);
  } else key.value = node.kind === "integer" ? String(node.bigint) : JSON.stringify(node.value);
}

function addPair(parent: Key, pair: AST.TOMLKeyValue): void {
  const path = pair.key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));
  fill(reach(parent, path, pair.range), pair.value);
}

type Body = AST.TOMLTopLevelTable["body"];

function attempt(lines: string[]): Body | ParseError {
  try {
    return parseTOML(lines.join("\n")).body[0].body;
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}

/** The parser stops at the first error, so lines are blanked until the rest can be read. */
function parseAround(text: string): { body: Body; errorAt: number | undefined } {
  let lines = text.split("\n");
  let result = attempt(lines);
  const errorAt = result instanceof ParseError ? result.index : undefined;
  const reached = (outcome: Body | ParseError): number =>
    outcome instanceof ParseError ? outcome.index : text.length + 1;
  for (let repairs = 0; result instanceof ParseError && repairs < MAX_REPAIRS; repairs++) {
    // An unfinished line is often reported at the start of the next, so both are tried.
    const suspects = lines
      .slice(0, result.lineNumber)
      .flatMap((line, index) => (line.trim() ? [index] : []))
      .slice(-2);
    const [best] = suspects
      .reverse()
      .map((index) => lines.with(index, " ".repeat(lines[index]?.length ?? 0)))
      .map((repaired) => ({ repaired, outcome: attempt(repaired) }))
      .sort((a, b) => reached(b.outcome) - reached(a.outcome));
    if (!best) break;
    [lines, result] = [best.repaired, best.outcome];
  }
  return { body: result instanceof ParseError ? [] : result, errorAt };
}

/** Reads TOML. */
export function read(text: string, fingerprints: boolean): Structure {
  const { body, errorAt } = parseAround(text);
  const root: Key = { name: "", start: 0, end: 0, children: [] };
  for (const node of body) {
    if (node.type === "TOMLKeyValue") addPair(root, node);
    else {
      const table = reach(root, node.resolvedKey, node.range);
      for (const pair of node.body) addPair(table, pair);
    }
  }
  return structureOfKeys(root, text, errorAt, fingerprints);
}
