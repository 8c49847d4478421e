import type { Language } from "./language.ts";
import { child, importOf, unquote } from "./nodes.ts";

/** Zig. */
export const zig: Language = {
  name: "zig",
  extensions: [".zig"],
  rules: {
    function_declaration: "function",
    container_field: "field",
    test_declaration: (node) => ({ kind: "test", name: unquote(child(node, "string", "identifier")?.text ?? "") }),
    variable_declaration(node) {
      const value = node.lastNamedChild;
      if (value?.type === "builtin_function" && value.text.startsWith("@import")) return undefined;
      const container = /^(struct|enum|union)_declaration$/.exec(value?.type ?? "")?.[1];
      return { kind: container ?? (child(node, "const") ? "constant" : "variable"), name: child(node, "identifier") };
    },
  },
  imports: {
    builtin_function: (node) =>
      importOf(node.firstChild?.text === "@import" ? child(child(node, "arguments"), "string") : undefined),
  },
  layout: { flat: true },
};
