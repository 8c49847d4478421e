import type { Language } from "./language.ts";
import { eitherQuote, field, importOf, unquote } from "./nodes.ts";

/** R. */
export const r: Language = {
  name: "r",
  extensions: [".r"],
  interpreters: /^Rscript$/,
  rules: {
    binary_operator(node) {
      if (!/^(<<?-|=)$/.test(field(node, "operator")?.type ?? "")) return undefined;
      const target = field(node, "lhs");
      const value = field(node, "rhs");
      if (target?.type !== "identifier" && target?.type !== "string") return undefined;
      const name = unquote(target.text);
      if (value?.type === "function_definition") return { kind: "function", name, body: field(value, "body") };
      return node.parent?.type === "program" ? { kind: "variable", name } : undefined;
    },
  },
  imports: {
    call: (node) =>
      /^(library|require|source)$/.test(field(node, "function")?.text ?? "")
        ? importOf(field(field(field(node, "arguments"), "argument"), "value"))
        : [],
  },
  layout: { optionalSemicolons: true, spell: eitherQuote(["string"]) },
};
