import type { Entry, Structure } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";
import { lineFinder } from "../parse/lines.ts";
import { toSignature } from "../parse/signature.ts";

/** A key or an element of a configuration file. Positions are string indices. */
export interface Key {
  name: string;
  start: number;
  end: number;
  /** A scalar in one spelling. Mappings and lists have `children` instead. */
  value?: string;
  list?: boolean;
  /** For a YAML alias: the fingerprint of what it stands for. */
  borrowed?: string | undefined;
  children: Key[];
}

function canonical({ value, list, children }: Key): string {
  if (value !== undefined) return value;
  return `${list ? "[" : "{"}${children.map((key) => `${JSON.stringify(key.name)}:${canonical(key)}`).join()}}`;
}

function borrowedBy({ borrowed = "", children }: Key): string {
  return borrowed + children.map(borrowedBy).join("");
}

/** The fingerprint of a key's value, with all that its aliases stand for. */
export function printOfKey(key: Key): string {
  return digest(canonical(key) + borrowedBy(key));
}

function preview({ value, list, children }: Key): string {
  if (value !== undefined) return value;
  if (!list) return `{${children.length}}`;
  return children.every((key) => key.value) ? `[${children.map(preview).join(", ")}]` : `[${children.length}]`;
}

/** The items below `root`, each with the comment lines above it. */
export function structureOfKeys(
  root: Key,
  text: string,
  errorAt: number | undefined,
  fingerprints: boolean,
): Structure {
  const lineAt = lineFinder(text);
  const lines = text.split("\n");
  const entries: Entry[] = [];
  const prints: string[] = [];
  const borrowed: Record<number, string> = {};
  const inline: NonNullable<Structure["inline"]> = {};

  function visit(key: Key, prefix: string, depth: number, inList: boolean): void {
    let { end } = key;
    while (end > key.start + 1 && /\s/.test(text[end - 1] ?? " ")) end--;
    const line = lineAt(key.start);
    let docLine = line;
    while (/^\s*(#|\/\/|\/?\*)/.test(lines[docLine - 2] ?? "")) docLine--;
    const path = prefix + key.name;
    const before = text.slice(Math.max(0, key.start - 200), key.start);
    if (/[^\s-]/.test(before.slice(before.lastIndexOf("\n") + 1))) inline[entries.length] = [key.start, end];
    entries.push({
      path,
      name: key.name,
      kind: inList ? "element" : "key",
      signature: toSignature(`${key.name}: ${preview(key)}`, 120),
      startLine: line,
      endLine: lineAt(Math.max(key.start, end - 1)),
      docLine: entries.length in inline ? line : docLine,
      line,
      depth,
    });
    const taken = fingerprints && borrowedBy(key);
    if (taken) borrowed[prints.length] = digest(taken);
    if (fingerprints) prints.push(digest(canonical(key)));
    for (const each of key.children) visit(each, `${path}::`, depth + 1, key.list === true);
  }

  for (const key of root.children) visit(key, "", 0, root.list === true);
  return {
    entries,
    imports: [],
    inline,
    ...(errorAt !== undefined && { errorLine: lineAt(errorAt) }),
    ...(fingerprints && { fingerprints: { entries: prints, whole: digest(canonical(root)), borrowed } }),
  };
}
