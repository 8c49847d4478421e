import type { Language, Rule } from "./language.ts";
import { byType, child, dottedImport, field } from "./nodes.ts";

const CONSTRUCTOR_BELOW =
  /\bclass \w+(?:<[^\n]{0,200}>)?(?:\s|\/\/.*\n|@[\w.:]+(?:\([^()]*\))?|\b(?:public|internal|protected|private|actual)\b){1,200}constructor\b/g;

const type: Rule = (node) => ({
  kind: child(node, "interface", "object")?.type ?? (child(node, "enum_class_body") ? "enum" : "class"),
  name: field(node, "name"),
  body: child(node, "class_body", "enum_class_body"),
});

/** Kotlin. */
export const kotlin: Language = {
  name: "kotlin",
  family: "java",
  grammar: "kotlin-1",
  extensions: [".kt", ".kts"],
  rules: {
    class_declaration: type,
    object_declaration: type,
    function_declaration: (node) => ({
      kind: "function",
      name: field(node, "name"),
      body: child(node, "function_body"),
    }),
    secondary_constructor: () => ({ kind: "constructor", name: "constructor" }),
    property_declaration: (node) => ({
      kind: "property",
      name: child(child(node, "variable_declaration"), "identifier"),
    }),
    enum_entry: byType("variant", "identifier"),
    type_alias: byType("type", "identifier"),
  },
  namespace: ["package_header"],
  imports: { import: dottedImport },
  // The grammar may end a class at a line break before its constructor.
  prepare: (source) =>
    source.replace(CONSTRUCTOR_BELOW, (head) => head.replace(/\/\/.*|\n/g, (gap) => " ".repeat(gap.length))),
  layout: { optionalSemicolons: true },
};
