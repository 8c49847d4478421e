import { hashOf } from "@x/core/internal";
import type { Tree } from "web-tree-sitter";
import type { Structure } from "../item.ts";
import type { Layout, Syntax } from "../languages/language.ts";
import { bindingsIn } from "./bindings.ts";
import type { Span } from "./extract.ts";

const VERBATIM = /^(?!concatenated)(.*string|heredoc|template_lit|sigil|char)/;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const CLOSERS = new Set([")", "]", "}", ">"]);
const isComment = ({ type }: Syntax): boolean => type.endsWith("comment") || type === "line_continuation";

/** The fingerprint of a text that is already in its one spelling. */
export function digest(canonical: string): string {
  return hashOf(canonical, 20);
}

function copy(tree: Tree): Syntax {
  const cursor = tree.walk();
  const read = (parent: Syntax | undefined): Syntax => {
    const node = { type: cursor.nodeType, start: cursor.startIndex, end: cursor.endIndex, children: [], parent };
    parent?.children.push(node);
    return node;
  };
  let node = read(undefined);
  for (;;) {
    if (cursor.gotoFirstChild()) {
      node = read(node);
      continue;
    }
    while (node.parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      node = node.parent;
    }
    if (!node.parent) break;
    node = read(node.parent);
  }
  cursor.delete();
  return node;
}

/**
 * Gives a node's tokens with the tree's shape marked, which is what keeps indentation, line breaks and precedence
 * where they carry meaning. Node types are left out, so the same code reads alike in JavaScript and TypeScript.
 */
function createSpeller(source: string, layout: Layout): (node: Syntax) => string {
  const known = new Map<Syntax, string>();

  function isOptional(node: Syntax, index: number, { type, children }: Syntax): boolean {
    if (node.type === "(" || node.type === ")") {
      // An empty pair is all that tells the method `f(): T` from the property `f: T`.
      const isEmpty = children.every((each) => each.type === "(" || each.type === ")" || isComment(each));
      return !isEmpty && (layout.parentheses?.includes(type) ?? false);
    }
    if (node.type === ";") return layout.optionalSemicolons === true && !type.includes("for_");
    // After another comma it marks a hole, as in `[a, , ]`.
    if (node.type !== "," || /^[,[]$/.test(children[index - 1]?.type ?? "")) return false;
    let next = index + 1;
    while (children[next] && isComment(children[next] as Syntax)) next++;
    return next === children.length || CLOSERS.has(children[next]?.type ?? "");
  }

  function compose(node: Syntax): string {
    if (node.children.length === 0) {
      const text = source.slice(node.start, node.end);
      if (node.type === "preproc_arg") return text.replace(/\/\/[^"\n]*$|\\\n|("(?:\\.|[^"\\])*")|\s+/g, "$1");
      return VERBATIM.test(node.type) || VERBATIM.test(node.parent?.type ?? "") ? text : text.trim();
    }
    const verbatim = VERBATIM.test(node.type);
    const parts: string[] = [];
    let at = node.start;
    // Some grammars hide tokens, which then show only as text between the children.
    const addGap = (end: number): void => {
      const gap = end > at ? source.slice(at, end) : "";
      const kept = verbatim ? gap : gap.replace(layout.optionalSemicolons ? /\\\n|[\s;]+/g : /\\\n|\s+/g, "");
      if (kept) parts.push(kept);
    };
    node.children.forEach((each, index) => {
      addGap(each.start);
      at = each.end;
      const part = layout.spell?.(each, source) ?? (isOptional(each, index, node) ? "" : spell(each));
      if (!part) return;
      // Formatters split JSX text wherever they wrap it.
      if (each.type === "jsx_text") parts.push(...part.split(" "));
      else parts.push(part);
    });
    addGap(node.end);
    return parts.length < 2 || layout.flat ? parts.join("\0") : `\x01${parts.join("\0")}\x02`;
  }

  function spell(node: Syntax): string {
    if (isComment(node)) return "";
    let text = known.get(node);
    if (text === undefined) {
      text = compose(node);
      if (text.length > 200 && !layout.flat) text = digest(text);
      if (node.children.length > 0) known.set(node, text);
    }
    return text;
  }
  return (node) => layout.spell?.(node, source) ?? spell(node);
}

/** The largest nodes that make up a span. One that only runs on over comments counts as inside. */
function within(node: Syntax, [start, end]: Span): Syntax[] {
  if (node.end <= start || node.start >= end) return [];
  const lastToken = (at: Syntax): number => {
    const last = at.children.findLast((each) => !isComment(each) && each.end > each.start);
    return last && at.end > end ? lastToken(last) : at.end;
  };
  if (node.parent && node.start >= start && (node.children.length === 0 || lastToken(node) <= end)) return [node];
  return node.children.flatMap((each) => within(each, [start, end]));
}

/** A constant in a format string, as in Rust's `"{MAX}"`. */
const PLACEHOLDER = /(?<=\{)[A-Z][A-Z\d_]*(?=[:}])/g;

/** The names in these nodes, each once. Comments and the plain text of strings name nothing. */
function wordsIn(nodes: readonly Syntax[], source: string): string {
  const words = new Set<string>();
  const pending = [...nodes];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (isComment(node)) continue;
    for (const child of node.children) pending.push(child);
    if (node.children.length > 0) continue;
    // The body of a C macro is one token.
    for (const word of source.slice(node.start, node.end).match(VERBATIM.test(node.type) ? PLACEHOLDER : WORD) ?? [])
      words.add(word);
  }
  return [...words].join(" ");
}

/** A fingerprint of each span and of the whole text, blind to comments and to what formatters change. */
export function fingerprintsOf(
  tree: Tree,
  source: string,
  spans: Span[],
  layout: Layout = {},
): NonNullable<Structure["fingerprints"]> {
  const root = copy(tree);
  const spell = createSpeller(source, layout);
  const whole = digest(spell(root));
  const parts = spans.map((span) => within(root, span));
  const entries = parts.map((nodes) => digest(nodes.map(spell).filter(Boolean).join("\0")));
  const bindings = bindingsIn(root, source).map(({ node, names }) => ({
    names,
    print: digest(spell(node)),
    words: wordsIn([node], source),
  }));
  return { entries, whole, words: parts.map((nodes) => wordsIn(nodes, source)), bindings };
}
