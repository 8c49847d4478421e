import type { Language } from "./language.ts";
import { child, dottedImport, field } from "./nodes.ts";

/** Swift. */
export const swift: Language = {
  name: "swift",
  extensions: [".swift"],
  rules: {
    class_declaration: (node) => ({
      kind: child(node, "struct", "enum", "extension")?.type ?? "class",
      name: field(node, "name"),
    }),
    protocol_declaration: "interface",
    function_declaration: "function",
    protocol_function_declaration: "method",
    init_declaration: () => ({ kind: "constructor", name: "init" }),
    deinit_declaration: () => ({ kind: "method", name: "deinit" }),
    property_declaration: "property",
    enum_entry: "variant",
    typealias_declaration: "type",
  },
  imports: { import_declaration: dottedImport },
  layout: { optionalSemicolons: true },
};
