import type { Node } from "web-tree-sitter";
import type { Language } from "./language.ts";
import { child, field, ungroup, unquote } from "./nodes.ts";

const KINDS = new Map([
  ["defmodule", "module"],
  ["defprotocol", "interface"],
  ["defimpl", "impl"],
  ["defmacro", "macro"],
  ["defmacrop", "macro"],
  ["test", "test"],
  ["describe", "test"],
  ...["def", "defp", "defguard", "defguardp", "defdelegate"].map((word) => [word, "function"] as const),
]);

function head(node: Node | null | undefined): Node | null | undefined {
  if (node?.type === "binary_operator") return head(field(node, "left"));
  return node?.type === "call" ? field(node, "target") : node;
}

const firstArgument = (node: Node): Node | null | undefined => child(node, "arguments")?.firstNamedChild;

/** Elixir, where every definition is a call. */
export const elixir: Language = {
  name: "elixir",
  extensions: [".ex", ".exs"],
  rules: {
    unary_operator(node) {
      const [, attribute, name] = /^@(typep?|opaque|callback|macrocallback)\s+([\w?!]+)/.exec(node.text) ?? [];
      return name ? { kind: attribute?.endsWith("callback") ? "method" : "type", name } : undefined;
    },
    call(node) {
      const kind = KINDS.get(field(node, "target")?.text ?? "");
      if (!kind) return undefined;
      return { kind, name: unquote(head(firstArgument(node))?.text ?? ""), body: child(node, "do_block") };
    },
  },
  openings: {
    unary_operator: /^@(type|opaque|callback|macrocall)/,
    call: /^(def|test|describe|alias|import|require|use)/,
  },
  attaches: (node) => node.type === "unary_operator" && /^@(doc|spec|impl|deprecated|tag)\b/.test(node.text),
  imports: {
    call(node) {
      const argument = /^(alias|import|require|use)$/.test(field(node, "target")?.text ?? "") && firstArgument(node);
      return argument ? ungroup(argument.text) : [];
    },
  },
  layout: {
    spell: ({ type, start }, source) =>
      type === "unary_operator" && /^@(module)?doc\b/.test(source.slice(start, start + 11)) ? "" : undefined,
  },
};
