import type { Language, Rule } from "./language.ts";
import { byType, child, eitherQuote, field, importOf } from "./nodes.ts";

/** The grammar puts a function's body beside its signature, not inside it. */
const signature =
  (kind: string): Rule =>
  (node) => {
    const from = node.parent && /^(method_signature|declaration)$/.test(node.parent.type) ? node.parent : node;
    const next = from.nextNamedSibling;
    const body = next?.type === "function_body" ? next : undefined;
    const name = node.children.findLast((each) => each.type === "identifier") ?? field(node, "name");
    return { kind, name, from, to: body ?? from, body };
  };

const variable: Rule = (node, inside) => {
  const holder = node.parent?.parent;
  return {
    kind: inside ? "field" : "constant",
    name: child(node, "identifier"),
    from: holder?.type === "declaration" ? holder : node,
  };
};

/** Dart. */
export const dart: Language = {
  name: "dart",
  extensions: [".dart"],
  rules: {
    class_definition: "class",
    mixin_declaration: byType("trait", "identifier", "class_body"),
    extension_declaration: "extension",
    enum_declaration: "enum",
    enum_constant: "variant",
    type_alias: byType("type", "type_identifier"),
    function_signature: signature("function"),
    getter_signature: signature("function"),
    setter_signature: signature("function"),
    constructor_signature: signature("constructor"),
    constant_constructor_signature: signature("constructor"),
    factory_constructor_signature: signature("constructor"),
    static_final_declaration: variable,
    initialized_identifier: variable,
  },
  attaches: (node) => node.type.endsWith("annotation"),
  imports: { uri: importOf },
  layout: { flat: true, spell: eitherQuote(["string_literal"]) },
};
