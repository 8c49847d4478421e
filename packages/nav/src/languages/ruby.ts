import type { Language, Rule } from "./language.ts";
import { eitherQuote, field, qualified, unquote } from "./nodes.ts";

const scoped =
  (kind: string): Rule =>
  (node) => ({ kind, ...qualified(field(node, "name")?.text, /::/) });

/** Ruby. */
export const ruby: Language = {
  name: "ruby",
  extensions: [".rb", ".rake", ".gemspec", "Rakefile", "Gemfile"],
  interpreters: /^ruby$/,
  rules: {
    class: scoped("class"),
    module: scoped("module"),
    method: "function",
    singleton_method: "method",
    assignment: (node) =>
      field(node, "left")?.type === "constant" ? { kind: "constant", name: field(node, "left") } : undefined,
  },
  openings: { call: /^require/ },
  imports: {
    call(node) {
      const method = field(node, "method")?.text;
      const argument = method?.startsWith("require") ? field(node, "arguments")?.firstNamedChild : undefined;
      if (argument?.type !== "string") return [];
      return [{ specifier: (method === "require_relative" ? "./" : "") + unquote(argument.text) }];
    },
  },
  declares: (name) => `\\b(?:def|class|module)\\s+[\\w.:]*${name}|${name}\\s*=[^=]`,
  layout: { optionalSemicolons: true, spell: eitherQuote(["string"], /\\[^"']|#[{$@]/) },
};
