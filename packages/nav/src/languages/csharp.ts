import { firstBranches } from "./branches.ts";
import type { Language, Rule } from "./language.ts";
import { child, dottedImport, field } from "./nodes.ts";

const fields: Rule = (node) =>
  child(node, "variable_declaration")
    ?.namedChildren.filter((each) => each.type === "variable_declarator")
    .map((declarator) => ({ kind: "field", name: field(declarator, "name") }));

/** The grammar takes an `#if` only around whole members and statements. */
function isPartOfDeclaration(branch: string): boolean {
  const code = branch.replace(/\/\/.*/g, "").trim();
  return !/[;}]$/.test(code) || /^(=>|[{:,.=])/.test(code);
}

/** C#. */
export const csharp: Language = {
  name: "csharp",
  grammar: "c-sharp-24",
  extensions: [".cs", ".csx"],
  rules: {
    namespace_declaration: "namespace",
    class_declaration: "class",
    record_declaration: "class",
    struct_declaration: "struct",
    interface_declaration: "interface",
    enum_declaration: "enum",
    enum_member_declaration: "variant",
    delegate_declaration: "type",
    method_declaration: "method",
    local_function_statement: "function",
    constructor_declaration: "constructor",
    operator_declaration: (node) => ({ kind: "method", name: `operator${field(node, "operator")?.text}` }),
    property_declaration: "property",
    event_declaration: "property",
    field_declaration: fields,
    event_field_declaration: fields,
  },
  namespace: ["namespace_declaration", "file_scoped_namespace_declaration"],
  imports: { using_directive: dottedImport },
  prepare: firstBranches,
  repair: (source) => firstBranches(source, isPartOfDeclaration),
  layout: { flat: true },
};
