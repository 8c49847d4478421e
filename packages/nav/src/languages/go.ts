import type { Node } from "web-tree-sitter";
import type { Definition, Language, Rule } from "./language.ts";
import { field, importOf, unquote } from "./nodes.ts";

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

/** `go test` prints a subtest's name with underscores for spaces. */
const subtest: Rule = (node, inside) => {
  const [title, run] = field(node, "arguments")?.namedChildren ?? [];
  if (!inside || !title?.type.endsWith("string_literal") || !run?.text.slice(0, 60).includes("*testing."))
    return undefined;
  return { kind: "test", name: unquote(title.text).replaceAll(" ", "_"), body: field(run, "body") };
};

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
    call_expression: subtest,
    method_elem: "method",
    type_spec: typeSpec,
    type_alias: typeSpec,
    const_spec: names("constant"),
    var_spec: names("variable"),
    field_declaration: names("field"),
  },
  openings: { call_expression: /^\w+\.Run\(/ },
  namespace: ["package_clause"],
  imports: { import_spec: (node) => importOf(field(node, "path")) },
  declares: (name) =>
    `^func\\s+(?:\\(.*?\\)\\s*)?${name}|(?:^\\s*(?:type|const|var)?|[{;])\\s*(?:\\w+,\\s*)*${name}(?![.\\w])`,
  layout: { parentheses: ["parenthesized_expression"], optionalSemicolons: true },
};
