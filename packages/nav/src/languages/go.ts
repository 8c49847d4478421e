import type { Node } from "web-tree-sitter";
import type { Definition, Language, Rule } from "./language.ts";
import { field, importOf } from "./nodes.ts";

/** A spec with its keyword, unless it is one of a group. */
function withKeyword(node: Node): Pick<Definition, "from"> {
  const { parent } = node;
  return parent && parent.child(1)?.id === node.id && parent.firstChild?.type !== "(" ? { from: parent } : {};
}

const names =
  (kind: string): Rule =>
  (node) =>
    node
      .childrenForFieldName("name")
      .filter((name) => name.isNamed && name.text !== "_")
      .map((name) => ({ kind, name, ...(kind !== "field" && withKeyword(node)) }));

const typeSpec: Rule = (node) => ({
  kind: /^(struct|interface)_type$/.exec(field(node, "type")?.type ?? "")?.[1] ?? "type",
  name: field(node, "name"),
  ...withKeyword(node),
});

/** Go. */
export const go: Language = {
  name: "go",
  extensions: [".go"],
  rules: {
    function_declaration: "function",
    method_declaration: (node) => ({
      kind: "method",
      name: field(node, "name"),
      owner: (field(node, "receiver")?.descendantsOfType("type_identifier") ?? []).slice(0, 1).map((type) => type.text),
    }),
    method_elem: "method",
    type_spec: typeSpec,
    type_alias: typeSpec,
    const_spec: names("constant"),
    var_spec: names("variable"),
    field_declaration: names("field"),
  },
  imports: { import_spec: (node) => importOf(field(node, "path")) },
  declares: (name) =>
    `^func\\s+(?:\\(.*?\\)\\s*)?${name}|(?:^\\s*(?:type|const|var)?|[{;])\\s*(?:\\w+,\\s*)*${name}(?![.\\w])`,
  layout: { parentheses: ["parenthesized_expression"], optionalSemicolons: true },
};
