import type { Language } from "./language.ts";
import { child, eitherQuote, field, importOf, qualified, unquote } from "./nodes.ts";

/** Lua. */
export const lua: Language = {
  name: "lua",
  extensions: [".lua"],
  interpreters: /^lua/,
  rules: {
    function_declaration: (node) => ({ kind: "function", ...qualified(field(node, "name")?.text, /[.:]/) }),
    field(node) {
      const value = field(node, "value");
      if (value?.type !== "function_definition") return undefined;
      const list = node.parent?.parent;
      const table = list?.type === "expression_list" ? list.parent : undefined;
      const owner = table?.type === "assignment_statement" ? table.firstNamedChild?.text.split(".") : undefined;
      return {
        kind: "function",
        name: unquote(field(node, "name")?.text ?? ""),
        owner: owner ?? [],
        body: field(value, "body"),
      };
    },
    assignment_statement(node) {
      const value = child(node, "expression_list")?.firstNamedChild;
      if (value?.type !== "function_definition") return undefined;
      const from = node.parent?.type === "variable_declaration" ? node.parent : node;
      return { kind: "function", ...qualified(node.firstNamedChild?.text, /\./), from, body: field(value, "body") };
    },
  },
  imports: {
    function_call: (node) =>
      importOf(field(node, "name")?.text === "require" ? child(field(node, "arguments"), "string") : undefined),
  },
  layout: { flat: true, optionalSemicolons: true, spell: eitherQuote(["string"]) },
};
