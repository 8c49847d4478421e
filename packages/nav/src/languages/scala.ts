import type { Language, Rule } from "./language.ts";
import { dottedImport, field } from "./nodes.ts";

const value: Rule = (node) => {
  const name = field(node, "pattern");
  return name?.type === "identifier" ? { kind: "property", name } : undefined;
};

/** Scala. */
export const scala: Language = {
  name: "scala",
  family: "java",
  extensions: [".scala", ".sc", ".sbt"],
  rules: {
    class_definition: "class",
    object_definition: "object",
    trait_definition: "trait",
    enum_definition: "enum",
    type_definition: "type",
    given_definition: "constant",
    function_definition: "function",
    function_declaration: "function",
    val_definition: value,
    var_definition: value,
  },
  namespace: ["package_clause"],
  imports: { import_declaration: dottedImport },
  layout: { optionalSemicolons: true },
};
