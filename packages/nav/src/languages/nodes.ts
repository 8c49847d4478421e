import type { Node } from "web-tree-sitter";
import type { Import } from "../item.ts";
import type { Rule, Syntax } from "./language.ts";

/** The child in the field `name`. */
export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The first child of one of these types. */
export function child(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.children.find((each) => types.includes(each.type));
}

/** A rule for grammars without fields: the name and the body are the first children of these types. */
export function byType(kind: string, name: string, ...body: string[]): Rule {
  return (node) => ({ kind, name: child(node, name), body: child(node, ...body) });
}

/** The text of a string literal without its quotes. */
export function unquote(text: string): string {
  return text.replace(/^["'`]|["'`]$/g, "");
}

/** The import that a node names, if there is such a node. */
export function importOf(node: Node | null | undefined): Omit<Import, "line">[] {
  return node ? [{ specifier: unquote(node.text) }] : [];
}

/** Each name of `a.b.{C, D as E}`, or the one of `a.b.C`. A wildcard gives the package itself. */
export function ungroup(text: string): Omit<Import, "line">[] {
  const [, prefix = "", group] = /^([\p{L}\p{N}_.\\]*)\s*(?:\{([^}]*)\})?/u.exec(text) ?? [];
  const names = group?.split(",").filter((each) => each.trim()) ?? [""];
  return names
    .map((each) => prefix + (/^\s*(?:(?:function|const)\s+)?([\p{L}\p{N}_.\\]*)/u.exec(each)?.[1] ?? ""))
    .map((name) => ({ specifier: name.replace(/^\\|[.\\]_?$/g, "") }))
    .filter(({ specifier }) => specifier);
}

/** The imports of a statement such as `import static a.b.C as D;`. */
export function dottedImport(node: Node): Omit<Import, "line">[] {
  const rest = /(?:import|using|use)\s+(?:(?:static|function|const)\s+|\w+\s*=\s*)?(.*)/s.exec(node.text)?.[1] ?? "";
  return rest.includes("{") ? ungroup(rest) : rest.split(/,\s*/).flatMap(ungroup);
}

/** A qualified name such as `a.b.c`, as its last part and those before. */
export function qualified(text: string | undefined, separator: RegExp): { name: string | undefined; owner: string[] } {
  const owner = text?.split(separator).filter(Boolean) ?? [];
  return { name: owner.pop(), owner };
}

/** The source of a copied node. */
export function textOf(node: Syntax, source: string): string {
  return source.slice(node.start, node.end);
}

/** A string literal spelled the same whichever quotes enclose it. */
export function requote(text: string): string {
  return `"${text.slice(1, -1).replace(/\\(["'])|\\./gs, (all, quote?: string) => quote ?? all)}"`;
}

/** `Layout.spell` for a language whose two kinds of quote differ only around the characters in `special`. */
export function eitherQuote(types: string[], special?: RegExp): (node: Syntax, source: string) => string | undefined {
  return (node, source) => {
    if (!types.includes(node.type)) return undefined;
    const text = textOf(node, source);
    return /^["']/.test(text) && !special?.test(text) ? requote(text) : undefined;
  };
}

/** A number literal in one spelling, so that `.5` and `0.50` agree. One that a double cannot hold keeps its digits. */
export function respellNumber(text: string): string {
  const digits = text.replaceAll("_", "").toLowerCase();
  const value = Number(digits);
  return /^0\d/.test(digits) || !(Math.abs(value) <= Number.MAX_SAFE_INTEGER) ? digits : String(value);
}
