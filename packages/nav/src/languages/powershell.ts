import type { Language } from "./language.ts";
import { byType, child } from "./nodes.ts";

/** PowerShell. */
export const powershell: Language = {
  name: "powershell",
  extensions: [".ps1", ".psm1"],
  interpreters: /^pwsh$/,
  rules: {
    function_statement: byType("function", "function_name", "{"),
    class_statement: byType("class", "simple_name", "{"),
    class_method_definition: byType("method", "simple_name", "{"),
    class_property_definition: (node) => ({ kind: "property", name: child(node, "variable")?.text.slice(1) }),
    enum_statement: byType("enum", "simple_name", "{"),
  },
  layout: { optionalSemicolons: true },
};
