import type { Language } from "./language.ts";
import { field, importOf } from "./nodes.ts";

/** Bash, and shells close enough to it. */
export const bash: Language = {
  name: "bash",
  extensions: [".sh", ".bash", ".zsh", ".bats"],
  interpreters: /^(ba|da|z|k)?sh$/,
  rules: {
    function_definition: "function",
    variable_assignment(node, inside) {
      const from = node.parent?.type === "declaration_command" ? node.parent : node;
      if (inside || from.parent?.type !== "program") return undefined;
      return { kind: "variable", name: field(node, "name"), from };
    },
  },
  imports: {
    command: (node) => (/^(source|\.)$/.test(field(node, "name")?.text ?? "") ? importOf(field(node, "argument")) : []),
  },
  layout: { optionalSemicolons: true },
};
