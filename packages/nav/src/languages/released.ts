import { bash } from "./bash.ts";
import { c, functionDefinition } from "./c.ts";
import { cpp, withoutExtensions } from "./cpp.ts";
import { csharp } from "./csharp.ts";
import type { Language } from "./language.ts";
import { byType, child } from "./nodes.ts";

const kotlin: Language = {
  name: "kotlin",
  extensions: [],
  rules: {
    class_declaration: (node) => ({
      kind: child(node, "interface", "enum")?.type ?? "class",
      name: child(node, "type_identifier"),
    }),
    object_declaration: byType("object", "type_identifier"),
    function_declaration: byType("function", "simple_identifier"),
    secondary_constructor: () => ({ kind: "constructor", name: "constructor" }),
    property_declaration: (node) => ({
      kind: "property",
      name: child(child(node, "variable_declaration"), "simple_identifier"),
    }),
    enum_entry: byType("variant", "simple_identifier"),
    type_alias: byType("type", "type_identifier"),
  },
  layout: { optionalSemicolons: true },
};

const asWritten = (source: string): string => source;

/** The name under which a language is read as release 0.1.0 read it. */
export const releasedName = (name: string): string => `${name} 0.1`;

/** The languages that are now read in another way. The old way is kept to check the anchors that it made. */
export const RELEASED: readonly Language[] = [
  kotlin,
  { ...bash, prepare: asWritten },
  { ...csharp, grammar: "c-sharp", prepare: asWritten, repair: asWritten },
  { ...c, prepare: asWritten, rules: { ...c.rules, function_definition: functionDefinition } },
  { ...cpp, prepare: withoutExtensions, rules: { ...cpp.rules, function_definition: functionDefinition } },
].map((language: Language) => ({
  ...language,
  name: releasedName(language.name),
  grammar: language.grammar ?? language.name,
}));
