import type { Language, Rule } from "./language.ts";
import { dottedImport, field } from "./nodes.ts";

const fields: Rule = (node) =>
  node.childrenForFieldName("declarator").map((declarator) => ({ kind: "field", name: field(declarator, "name") }));

/** Java. */
export const java: Language = {
  name: "java",
  extensions: [".java"],
  rules: {
    class_declaration: "class",
    record_declaration: "class",
    interface_declaration: "interface",
    annotation_type_declaration: "interface",
    enum_declaration: "enum",
    enum_constant: "variant",
    method_declaration: "method",
    annotation_type_element_declaration: "method",
    constructor_declaration: "constructor",
    compact_constructor_declaration: "constructor",
    field_declaration: fields,
    constant_declaration: fields,
  },
  namespace: ["package_declaration"],
  imports: { import_declaration: dottedImport },
  layout: { flat: true },
};
