import type { Node } from "web-tree-sitter";
import type { Language, Rule } from "./language.ts";
import { child, importOf, qualified } from "./nodes.ts";

/** The name at the far left of a head such as `f(x)::T where T` or `A{T} <: B`. */
function leftmost(node: Node | null | undefined): string | undefined {
  if (!node) return undefined;
  return /^(identifier|operator|field_expression)$/.test(node.type) ? node.text : leftmost(node.firstNamedChild);
}

const headed =
  (kind: string): Rule =>
  (node) => ({ kind, ...qualified(leftmost(node), /\./) });

/** Julia. */
export const julia: Language = {
  name: "julia",
  extensions: [".jl"],
  interpreters: /^julia$/,
  rules: {
    module_definition: "module",
    function_definition: headed("function"),
    macro_definition: headed("macro"),
    struct_definition: headed("struct"),
    abstract_definition: headed("type"),
    const_statement: headed("constant"),
    assignment: (node) =>
      /^(call|where)_expression$/.test(node.firstNamedChild?.type ?? "")
        ? { kind: "function", ...qualified(leftmost(node), /\./) }
        : undefined,
  },
  attaches: (node) => node.type === "string_literal",
  imports: {
    using_statement: (node) => [{ specifier: leftmost(node) ?? node.text }],
    import_statement: (node) => [{ specifier: leftmost(node) ?? node.text }],
    call_expression: (node) =>
      importOf(node.firstChild?.text === "include" ? child(child(node, "argument_list"), "string_literal") : undefined),
  },
  layout: {
    spell: ({ type, parent }) =>
      type === "string_literal" && /^(source_file|module_definition)$/.test(parent?.type ?? "") ? "" : undefined,
  },
};
