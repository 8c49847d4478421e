import type { Node } from "web-tree-sitter";
import { firstBranches } from "./branches.ts";
import type { Definition, Language, Rule } from "./language.ts";
import { withoutMacros } from "./macros.ts";
import { field, importOf, qualified } from "./nodes.ts";

function withTemplate(node: Node): Node {
  const { parent } = node;
  return parent?.type === "template_declaration" ? withTemplate(parent) : node;
}

/** What a declarator names, and whether that is a function and not a pointer to one. */
function declared(declarator: Node, node: Node, otherwise: string): Definition {
  let at = declarator;
  let callable = false;
  while (at.type.endsWith("declarator")) {
    const inner = field(at, "declarator") ?? at.lastNamedChild;
    if (!inner) break;
    callable = at.type === "function_declarator";
    at = inner;
  }
  const [scope = "", operator = ""] = at.text.split(/(?=\boperator\b)/);
  const name = qualified(scope.replace(/<.*>|\s/gs, "") + operator.replace(/(?<=\w)\s*\(.*/s, ""), /::/);
  const kind = callable && otherwise !== "type" ? (name.owner.length > 0 ? "method" : "function") : otherwise;
  return { kind, ...name, from: withTemplate(node) };
}

const declarators =
  (otherwise: string): Rule =>
  (node, inside) =>
    inside === "function" || inside === "method"
      ? undefined
      : node.childrenForFieldName("declarator").map((each) => declared(each, node, otherwise));

const withBody =
  (kind: string): Rule =>
  (node) => {
    const name = field(node, "name");
    // In `typedef struct a {…} b` the typedef is the item, unless the tag is another name.
    const alias = node.parent?.type === "type_definition" ? field(node.parent, "declarator") : undefined;
    if (!field(node, "body") || name?.text === alias?.text) return undefined;
    return { kind, ...qualified(name?.text.replace(/<.*>/s, ""), /::/), from: withTemplate(node) };
  };

/** The name that GoogleTest, Catch2 or Boost.Test prints for the test that `head` starts. */
function testName(head: string): string | undefined {
  const pair = /^(?:TYPED_)?TEST(?:_[FP])?\(\s*(\w+)\s*,\s*(\w+)\s*\)/.exec(head);
  if (pair) return `${pair[1]}.${pair[2]}`;
  const [, macro, title] = /^(TEST_CASE|SCENARIO)\(\s*"((?:\\.|[^"\\])*)"/.exec(head) ?? [];
  return macro === "SCENARIO" ? `Scenario: ${title}` : (title ?? /^BOOST_\w+_TEST_CASE\(\s*(\w+)/.exec(head)?.[1]);
}

/** The rule for a function with a body. */
export function functionDefinition(node: Node): Definition | undefined {
  const declarator = field(node, "declarator");
  return declarator && declared(declarator, node, "function");
}

/** C. */
export const c: Language = {
  name: "c",
  family: "cpp",
  extensions: [".c"],
  rules: {
    function_definition(node, _, source) {
      const test = testName(source.slice(node.startIndex, node.startIndex + 400));
      return test ? { kind: "test", name: test } : functionDefinition(node);
    },
    declaration: declarators("variable"),
    field_declaration: declarators("field"),
    type_definition: declarators("type"),
    struct_specifier: withBody("struct"),
    union_specifier: withBody("struct"),
    class_specifier: withBody("class"),
    enum_specifier: withBody("enum"),
    enumerator: "variant",
    preproc_def: (node) => (field(node, "value") ? { kind: "macro", name: field(node, "name") } : undefined),
    preproc_function_def: "macro",
  },
  imports: { preproc_include: (node) => importOf(field(node, "path")) },
  prepare: firstBranches,
  repair: withoutMacros,
  layout: { flat: true },
};
