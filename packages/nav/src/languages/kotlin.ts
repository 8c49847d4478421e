import type { Language } from "./language.ts";
import { byType, child, dottedImport } from "./nodes.ts";

const CONSTRUCTOR_BELOW =
  /\bclass \w+(?:<[^\n]{0,200}>)?(?:\s|\/\/.*\n|@[\w.:]+(?:\([^()]*\))?|\b(?:public|internal|protected|private|actual)\b){1,200}constructor\b/g;

/** Kotlin. */
export const kotlin: Language = {
  name: "kotlin",
  family: "java",
  extensions: [".kt", ".kts"],
  rules: {
    class_declaration: (node) => ({
      kind: child(node, "interface", "enum")?.type ?? "class",
      name: child(node, "type_identifier"),
      body: child(node, "class_body", "enum_class_body"),
    }),
    object_declaration: byType("object", "type_identifier", "class_body"),
    function_declaration: byType("function", "simple_identifier", "function_body"),
    secondary_constructor: () => ({ kind: "constructor", name: "constructor" }),
    property_declaration: (node) => ({
      kind: "property",
      name: child(child(node, "variable_declaration"), "simple_identifier"),
    }),
    enum_entry: byType("variant", "simple_identifier"),
    type_alias: byType("type", "type_identifier"),
  },
  namespace: ["package_header"],
  imports: { import_header: dottedImport },
  // The grammar ends a class at a line break before its constructor.
  prepare: (source) =>
    source.replace(CONSTRUCTOR_BELOW, (head) => head.replace(/\/\/.*|\n/g, (gap) => " ".repeat(gap.length))),
  repair: (source) => source.replace(/\bfun(?= interface\b)/g, "   "),
  layout: { optionalSemicolons: true },
};
