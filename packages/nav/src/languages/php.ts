import type { Language } from "./language.ts";
import { child, dottedImport, eitherQuote, field, unquote } from "./nodes.ts";

/** PHP. */
export const php: Language = {
  name: "php",
  extensions: [".php"],
  interpreters: /^php$/,
  rules: {
    namespace_definition: (node) =>
      field(node, "body") ? { kind: "namespace", name: field(node, "name") } : undefined,
    class_declaration: "class",
    interface_declaration: "interface",
    trait_declaration: "trait",
    enum_declaration: "enum",
    enum_case: "variant",
    function_definition: "function",
    method_declaration: "method",
    function_call_expression(node) {
      const runner = field(node, "function")?.text ?? "";
      const [title, run] = field(node, "arguments")?.namedChildren ?? [];
      if (!/^(it|test|describe)$/.test(runner) || !run || !/^["']/.test(title?.text ?? "")) return undefined;
      // Pest prints the `it` as part of the name.
      const name = (runner === "it" ? "it " : "") + unquote(title?.text ?? "");
      return { kind: "test", name, body: field(run.firstNamedChild, "body") };
    },
    const_declaration: (node) => ({ kind: "constant", name: child(child(node, "const_element"), "name") }),
    property_declaration: (node) => ({
      kind: "property",
      name: child(child(child(node, "property_element"), "variable_name"), "name"),
    }),
  },
  openings: { function_call_expression: /^(it|test|describe)\b/ },
  namespace: ["namespace_definition"],
  imports: { namespace_use_declaration: dottedImport },
  layout: { flat: true, spell: eitherQuote(["string", "encapsed_string"], /\\[^"']|\$/) },
};
