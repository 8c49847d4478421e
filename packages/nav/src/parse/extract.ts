import { oneLine } from "@x/core/internal";
import type { Node } from "web-tree-sitter";
import type { Entry, Import, Structure } from "../item.ts";
import type { Definition, Language } from "../languages/language.ts";
import { lineFinder } from "./lines.ts";
import { toSignature } from "./signature.ts";

const COMMENTS = ["comment", "line_comment", "block_comment", "multiline_comment", "documentation_comment"];
const CALLABLE = new Set(["function", "method", "constructor", "test", "macro"]);
const VALUES = new Set(["variable", "constant", "field", "property"]);
const TYPES = new Set(["class", "struct", "interface", "trait", "enum", "impl", "extension", "object"]);
const SIGNATURE_BYTES = 200;

/** Where an entry lies, as string indices. */
export type Span = readonly [start: number, end: number];

/** Where a node's last token ends. Grammars that go by indentation let a node run on over comments. */
function endOf(node: Node, source: string): number {
  let end = node.endIndex;
  while (end > node.startIndex && /\s/.test(source[end - 1] ?? "")) end--;
  // Each step into the tree is a call into WebAssembly, so it is taken only if the last line may hold a comment.
  const tail = source.slice(Math.max(0, end - 1000), end);
  if (/#|\/\/|--|\*\//.test(tail.slice(tail.lastIndexOf("\n") + 1))) {
    let last = node;
    for (let next = last.lastChild; next; next = last.lastChild) {
      while (next && COMMENTS.includes(next.type)) next = next.previousSibling;
      if (!next) break;
      // Text that no child covers, such as the rest of a string, ends the node itself.
      if (next.id === last.lastChild?.id && source.slice(next.endIndex, last.endIndex).trim()) break;
      last = next;
    }
    end = last.endIndex;
  }
  while (end > node.startIndex && /\s/.test(source[end - 1] ?? "")) end--;
  return end;
}

function startOf(node: Node, source: string, { attaches }: Language): number {
  let start = node.startIndex;
  // No decorator ends this way, and finding a sibling is slow.
  if (/(?:;|\n *\})\s*$/.test(source.slice(Math.max(0, start - 24), start))) return start;
  for (let before = attaches && node.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (attaches?.(before)) start = before.startIndex;
    else if (!COMMENTS.includes(before.type)) break;
  }
  return start;
}

function signatureOf(source: string, start: number, nameAt: number, end: number, hasBody: boolean): string {
  const nameLine = source.lastIndexOf("\n", nameAt) + 1;
  const from = nameLine > start && /^(@|#\[|\[)/.test(source.slice(start, start + 2)) ? nameLine : start;
  let head = source.slice(from, Math.min(end, from + 1000));
  if (!hasBody) {
    const lineEnd = head.indexOf("\n", Math.max(0, nameAt - from));
    // Parameters that are wrapped over lines still belong to the head.
    if (lineEnd >= 0 && !/^[^={]*[(,]$/.test(head.slice(0, lineEnd))) head = head.slice(0, lineEnd);
  }
  // Only the padding that wrapping leaves is dropped. Any other space may be part of a literal.
  const text = head
    .replace(/(?:^|\s)(?:#|\/\/) [^\n"'`]*$/gm, "")
    .replace(/\( *\n\s*/g, "(")
    .replace(/,? *\n\s*\)/g, ")");
  return toSignature(text.trimEnd().replace(/[{:;=]$/, ""), SIGNATURE_BYTES);
}

function firstError(node: Node): Node {
  // An error node may open with whole definitions. The mistake is where the loose tokens start.
  const inner = node.children.find((each) => each.hasError || each.isMissing || (node.isError && !each.isNamed));
  return inner ? firstError(inner) : node;
}

function nameIndex(source: string, name: Node | string, node: Node): number {
  if (typeof name !== "string") return name.startIndex;
  return (
    node.startIndex +
    Math.max(0, source.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + 400)).indexOf(name))
  );
}

/** The items and imports of a parsed text, and where each item lies. */
export function extract(root: Node, source: string, language: Language): { structure: Structure; spans: Span[] } {
  const lineAt = lineFinder(source);
  const entries: Entry[] = [];
  const spans: Span[] = [];
  const imports: Import[] = [];
  /** The first line of each run of whole-line comments, by its last. */
  const commentRuns = new Map<number, number>();
  const open: { entry: Entry; end: number }[] = [];

  function add(node: Node, definition: Definition, parents: Entry[]): void {
    const { name: named, owner = [], from = node, to = node } = definition;
    const parent = parents.at(-1);
    const name = named && oneLine(typeof named === "string" ? named : source.slice(named.startIndex, named.endIndex));
    if (!named || !name || (parent && CALLABLE.has(parent.kind) && VALUES.has(definition.kind))) return;
    const start = startOf(from, source, language);
    const end = endOf(to, source);
    const nameAt = nameIndex(source, named, node);
    const body = definition.body ?? node.childForFieldName("body");
    const startLine = lineAt(start);
    const entry: Entry = {
      path: [...(parent ? [parent.path] : []), ...owner, name].join("::"),
      name,
      kind: definition.kind === "function" && parent && TYPES.has(parent.kind) ? "method" : definition.kind,
      signature: signatureOf(source, from.startIndex, nameAt, body?.startIndex ?? end, Boolean(body)),
      startLine,
      endLine: lineAt(Math.max(start, end - 1)),
      docLine: (parent?.startLine === startLine ? undefined : commentRuns.get(startLine - 1)) ?? startLine,
      line: lineAt(nameAt),
      depth: parents.length,
    };
    entries.push(entry);
    spans.push([start, end]);
    if (open.length === parents.length && !definition.isTransparent) open.push({ entry, end });
  }

  const types = new Set([
    ...COMMENTS,
    ...Object.keys(language.rules),
    ...Object.keys(language.imports ?? {}),
    ...(language.namespace ?? []),
  ]);
  const namespaces: string[] = [];
  for (const node of root.descendantsOfType([...types])) {
    const { type, startIndex } = node;
    if (language.openings?.[type]?.test(source.slice(startIndex, startIndex + 12)) === false || !node.isNamed) continue;
    if (COMMENTS.includes(type)) {
      const first = lineAt(startIndex);
      const before = source.slice(source.lastIndexOf("\n", startIndex) + 1, startIndex);
      if (before.trim() || source.startsWith("#!", startIndex)) continue;
      commentRuns.set(lineAt(node.endIndex - 1), commentRuns.get(first - 1) ?? first);
      continue;
    }
    for (const found of language.imports?.[type]?.(node) ?? []) imports.push({ ...found, line: lineAt(startIndex) });
    if (language.namespace?.includes(type)) {
      const name = /(?:package|namespace)\s+([\p{L}\p{N}_.\\]+)/u.exec(source.slice(startIndex, startIndex + 300))?.[1];
      if (name) namespaces.push(name);
    }
    const rule = language.rules[type];
    if (!rule) continue;
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= startIndex) open.pop();
    const found =
      typeof rule === "string"
        ? { kind: rule, name: node.childForFieldName("name") }
        : rule(node, open.at(-1)?.entry.kind, source);
    if (!found) continue;
    const parents = open.map(({ entry }) => entry);
    for (const definition of [found].flat()) add(node, definition, parents);
  }
  const errorLine = root.hasError ? lineAt(firstError(root).startIndex) : undefined;
  return {
    structure: { entries, imports, ...(namespaces.length > 0 && { namespaces }), ...(errorLine && { errorLine }) },
    spans,
  };
}
