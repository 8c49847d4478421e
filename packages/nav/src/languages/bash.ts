import type { Language } from "./language.ts";
import { field, importOf } from "./nodes.ts";

/** Bash, and shells close enough to it. */
export const bash: Language = {
  name: "bash",
  extensions: [".sh", ".bash", ".zsh", ".bats"],
  interpreters: /^(ba|da|z|k)?sh$/,
  rules: {
    function_definition(node, _, source) {
      const title = /^@test\s+(["'])(.*)\1/.exec(source.slice(node.startIndex, field(node, "body")?.startIndex))?.[2];
      return title ? { kind: "test", name: title } : { kind: "function", name: field(node, "name") };
    },
    variable_assignment(node, inside) {
      const from = node.parent?.type === "declaration_command" ? node.parent : node;
      if (inside || from.parent?.type !== "program") return undefined;
      return { kind: "variable", name: field(node, "name"), from };
    },
  },
  imports: {
    command: (node) => (/^(source|\.)$/.test(field(node, "name")?.text ?? "") ? importOf(field(node, "argument")) : []),
  },
  // The head of a Bats test is given the shape of a function's.
  prepare: (source) => source.replace(/@test +(["']).*\1(?= *\{)/g, (head) => "t()".padEnd(head.length)),
  layout: { optionalSemicolons: true },
};
