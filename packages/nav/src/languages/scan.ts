import type { Entry, Structure } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";
import { lineFinder } from "../parse/lines.ts";
import { toSignature } from "../parse/signature.ts";
import { blank } from "./macros.ts";

const SIGNATURE_BYTES = 200;

/** A definition that a pattern found. Positions are string indices. */
export interface Scanned {
  kind: string;
  name: string;
  start: number;
  end: number;
}

/** How to read a language that is simple enough to need no grammar. */
export interface Scanner {
  /** Matches comments, in its first group, and strings. */
  skipped: RegExp;
  /** The definitions, in order, of a text whose comments and strings are blank. */
  find(code: string): Scanned[];
  /** Matches an import, with its specifier in the first group. */
  imports?: RegExp;
}

/** For each opening brace, the position after its partner. */
export function braceEnds(code: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else ends.set(open.pop() ?? -1, index + 1);
  }
  return ends;
}

/** The structure of a text, as `scanner` reads it. */
export function scan(scanner: Scanner, text: string, fingerprints: boolean): Structure {
  const lineAt = lineFinder(text);
  const bare = text.replace(scanner.skipped, (all, comment?: string) => (comment ? blank(all) : all));
  const print = (part: string): string => digest(part.match(/"[^"\n]*"|'[^'\n]*'|\w+|\S/g)?.join("\0") ?? "");
  const entries: Entry[] = [];
  const prints: string[] = [];
  const open: { path: string; end: number }[] = [];
  for (const { kind, name, start, end } of scanner.find(text.replace(scanner.skipped, blank))) {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= start) open.pop();
    const source = bare.slice(start, end).trimEnd();
    const path = open.length > 0 ? `${open.at(-1)?.path}::${name}` : name;
    const line = lineAt(start);
    const signature = toSignature(source.split("\n", 1)[0]?.replace(/[{(;] *$/, "") ?? "", SIGNATURE_BYTES);
    const endLine = lineAt(start + source.length - 1);
    entries.push({ path, name, kind, signature, startLine: line, endLine, docLine: line, line, depth: open.length });
    if (fingerprints) prints.push(print(source));
    open.push({ path, end });
  }
  const found = scanner.imports ? [...bare.matchAll(scanner.imports)] : [];
  const imports = found.map((match) => ({ specifier: match[1] ?? "", line: lineAt(match.index) }));
  return { entries, imports, ...(fingerprints && { fingerprints: { entries: prints, whole: print(bare) } }) };
}
