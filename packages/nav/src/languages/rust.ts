import type { Node } from "web-tree-sitter";
import type { Language, Syntax } from "./language.ts";
import { field } from "./nodes.ts";

function typeName(node: Node | undefined): string | undefined {
  const inner = field(node, "type") ?? field(node, "name");
  return inner ? typeName(inner) : node?.text;
}

/** Each path of a `use` tree. */
function paths(node: Node | undefined, prefix: string): string[] {
  if (!node || node.type.endsWith("comment")) return [];
  if (node.type === "use_list") return node.namedChildren.flatMap((each) => paths(each, prefix));
  if (node.type === "use_as_clause") return paths(field(node, "path"), prefix);
  if (node.type !== "scoped_use_list") return [(prefix + node.text).replace(/::(self|\*)$/, "")];
  return paths(field(node, "list"), `${prefix}${field(node, "path")?.text ?? ""}::`);
}

/** A path as seen from the file's own module, for a node that may lie in inline modules. */
function fromFile(path: string, node: Node): string {
  let result = path;
  for (let at = node.parent; at; at = at.parent) {
    if (at.type !== "mod_item") continue;
    if (/^super\b/.test(result)) result = result.replace(/^super(::(?=super\b))?/, (_, more) => (more ? "" : "self"));
    else result = result.replace(/^self\b/, `self::${field(at, "name")?.text}`);
  }
  return result;
}

function spell({ type, parent }: Syntax): string | undefined {
  if (type === ",") {
    if (parent?.type === "match_arm") return "";
    // The comma of `(a,)` makes a tuple.
    return parent?.type.startsWith("tuple_") && parent.children.length === 4 && parent.children[0]?.type === "("
      ? ","
      : undefined;
  }
  // rustfmt adds and removes the braces around the one expression of a closure or a match arm.
  const optional = (type === "{" || type === "}") && parent?.type === "block" && parent.children.length === 3;
  return optional && /^(closure_expression|match_arm)$/.test(parent.parent?.type ?? "") ? "" : undefined;
}

/** Rust. */
export const rust: Language = {
  name: "rust",
  extensions: [".rs"],
  rules: {
    function_item: "function",
    function_signature_item: "function",
    struct_item: "struct",
    union_item: "struct",
    enum_item: "enum",
    enum_variant: "variant",
    trait_item: "trait",
    type_item: "type",
    associated_type: "type",
    mod_item: "module",
    const_item: "constant",
    static_item: "constant",
    field_declaration: "field",
    macro_definition: "macro",
    impl_item: (node) => ({ kind: "impl", name: typeName(field(node, "type")) }),
  },
  attaches: (node) => node.type === "attribute_item",
  imports: {
    use_declaration: (node) => paths(field(node, "argument"), "").map((path) => ({ specifier: fromFile(path, node) })),
    mod_item: (node) =>
      field(node, "body")
        ? []
        : [{ specifier: `mod ${fromFile(`self::${field(node, "name")?.text}`, node).slice(6)}` }],
  },
  declares: (name) =>
    `\\b(?:fn|struct|union|enum|trait|type|mod|const|static|mut|macro_rules!)\\s+${name}|\\bimpl\\b.*${name}|(?:^|[{,]|pub\\S*)\\s*${name}\\s*(?::[^:]|[,({=}]|$)`,
  layout: { spell },
};
