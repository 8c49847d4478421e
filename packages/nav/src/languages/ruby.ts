import type { Node } from "web-tree-sitter";
import type { Language, Rule } from "./language.ts";
import { eitherQuote, field, qualified, unquote } from "./nodes.ts";

const scoped =
  (kind: string): Rule =>
  (node) => ({ kind, ...qualified(field(node, "name")?.text, /::/) });

const TESTS = /^(describe|context|it|specify|test|feature|scenario|shared_examples(_for)?)$/;

/** The calls that define methods, and the examples of RSpec and its like. */
const call: Rule = (node) => {
  const method = field(node, "method")?.text ?? "";
  const given = field(node, "arguments")?.namedChildren ?? [];
  const body = field(node, "block");
  if (TESTS.test(method)) return body && given[0] && { kind: "test", name: unquote(given[0].text), body };
  const names = given.filter(({ type }) => /^(simple_symbol|string)$/.test(type));
  const named = (kind: string) => (each: Node) => ({ kind, name: unquote(each.text.replace(/^:/, "")) });
  if (/^attr(_reader|_writer|_accessor)?$/.test(method)) return names.map(named("property"));
  const defines = /^(alias|define)_method$/.test(method) && names[0]?.id === given[0]?.id;
  return defines ? names.slice(0, 1).map(named("method")) : undefined;
};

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
    alias: (node) => ({ kind: "method", name: field(node, "name")?.text.replace(/^:/, "") }),
    call,
    assignment: (node) =>
      field(node, "left")?.type === "constant" ? { kind: "constant", name: field(node, "left") } : undefined,
  },
  openings: {
    call: /^(require|attr|alias_method|define_method|RSpec|describe|context|it\b|specify|test\b|feature|scenario|shared_ex)/,
  },
  imports: {
    call(node) {
      const method = field(node, "method")?.text;
      const argument = method?.startsWith("require") ? field(node, "arguments")?.firstNamedChild : undefined;
      if (argument?.type !== "string") return [];
      return [{ specifier: (method === "require_relative" ? "./" : "") + unquote(argument.text) }];
    },
  },
  declares: (name) =>
    `\\b(?:def|class|module)\\s+[\\w.:]*${name}|${name}\\s*=[^=]|\\b(?:attr|alias|define_method).*${name}`,
  layout: { optionalSemicolons: true, spell: eitherQuote(["string"], /\\[^"']|#[{$@]/) },
};
