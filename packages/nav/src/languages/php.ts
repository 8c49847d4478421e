import type { Language } from "./language.ts";
import { child, dottedImport, eitherQuote, field } from "./nodes.ts";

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
    const_declaration: (node) => ({ kind: "constant", name: child(child(node, "const_element"), "name") }),
    property_declaration: (node) => ({
      kind: "property",
      name: child(child(child(node, "property_element"), "variable_name"), "name"),
    }),
  },
  imports: { namespace_use_declaration: dottedImport },
  layout: { flat: true, spell: eitherQuote(["string", "encapsed_string"], /\\[^"']|\$/) },
};
