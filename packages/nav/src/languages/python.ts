import type { Node } from "web-tree-sitter";
import type { Language, Rule, Syntax } from "./language.ts";
import { field, requote, respellNumber, textOf } from "./nodes.ts";

const decorated =
  (kind: string): Rule =>
  (node) => {
    const { parent } = node;
    return { kind, name: field(node, "name"), from: parent?.type === "decorated_definition" ? parent : node };
  };

const moduleName = (node: Node): string => (field(node, "name") ?? node).text;

function spell(node: Syntax, source: string): string | undefined {
  switch (node.type) {
    case "expression_statement":
      // A string that stands alone is a docstring.
      return node.children.length === 1 &&
        /^[ru]?["']/i.test(textOf(node, source)) &&
        node.children[0]?.type === "string"
        ? ""
        : undefined;
    case "string": {
      const [, prefix = "", quote = "", rest = ""] = /^(\w*)("""|'''|"|')(.*)$/s.exec(textOf(node, source)) ?? [];
      return prefix.toLowerCase().replace("u", "") + requote(`"${rest.slice(0, -quote.length)}"`);
    }
    case "integer":
    case "float":
      return respellNumber(textOf(node, source)) + node.type;
    case "tuple":
      return node.children.length === 2 ? "()" : undefined;
    case "argument_list":
      return node.parent?.type === "class_definition" && node.children.length === 2 ? "" : undefined;
    case ",": {
      // The comma of `(a,)` and `x[a,]` makes a tuple.
      const { type = "", children = [] } = node.parent ?? {};
      const single = children.filter((each) => each.type === ",").length === 1;
      const last = children.slice(children.indexOf(node) + 1).every((each) => /^([)\]]|comment)$/.test(each.type));
      if (!last) return undefined;
      return single && /^(tuple|subscript|(expression|pattern)_list|tuple_pattern)$/.test(type) ? "," : "";
    }
    default:
      return undefined;
  }
}

/** Python. */
export const python: Language = {
  name: "python",
  extensions: [".py", ".pyi", ".pyw"],
  interpreters: /^python[\d.]*$/,
  rules: {
    function_definition: decorated("function"),
    class_definition: decorated("class"),
    type_alias_statement: (node) => ({ kind: "type", name: field(node, "left")?.text.replace(/\[.*/s, "") }),
    assignment(node, inside) {
      if (inside !== undefined && inside !== "class") return undefined;
      const name = field(node, "left");
      if (name?.type !== "identifier") return undefined;
      return { kind: inside ? "field" : /^[A-Z_\d]+$/.test(name.text) ? "constant" : "variable", name };
    },
  },
  imports: {
    import_statement: (node) => node.childrenForFieldName("name").map((name) => ({ specifier: moduleName(name) })),
    import_from_statement: (node) => [
      { specifier: field(node, "module_name")?.text ?? "", names: node.childrenForFieldName("name").map(moduleName) },
    ],
  },
  declares: (name) => `\\b(?:def|class|type)\\s+${name}|(?:^|[;:=])\\s*${name}\\s*(?::|=[^=])(?!.*,$)`,
  layout: {
    parentheses: ["parenthesized_expression", "tuple", "tuple_pattern", "import_from_statement", "with_clause"],
    optionalSemicolons: true,
    spell,
  },
};
