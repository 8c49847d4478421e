import type { Node } from "web-tree-sitter";
import type { Definition, Language, Rule, Syntax } from "./language.ts";
import { field, importOf, requote, respellNumber, textOf, unquote } from "./nodes.ts";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const WRAPPERS = new Set(["export_statement", "ambient_declaration"]);
const TEST_CALL =
  /^(describe|context|it|test|suite)(\.(only|skip|concurrent|describe|serial|sequential|parallel|failing|fails|fixme))*(\.(each|for|skipIf|runIf)\s*[(`<]|$)/;
const CASTS = new Set(["as_expression", "satisfies_expression", "parenthesized_expression"]);

/** A declaration with its `export` and `declare`. */
function whole(node: Node): Node {
  const { parent } = node;
  return parent && WRAPPERS.has(parent.type) ? whole(parent) : node;
}

function nameOf(node: Node | undefined): Node | string | undefined {
  return node?.type === "string" ? unquote(node.text) : node;
}

function uncast(node: Node | null | undefined): Node | undefined {
  return node && CASTS.has(node.type) ? uncast(node.firstNamedChild) : (node ?? undefined);
}

const declared =
  (kind: string): Rule =>
  (node) => {
    const from = whole(node);
    return { kind, name: nameOf(field(node, "name")), from, to: from };
  };

/** The kind of a name that is bound to `value`, and where its signature ends. */
function bound(value: Node | undefined, otherwise: string): Pick<Definition, "kind" | "body"> {
  if (value && FUNCTIONS.has(value.type)) return { kind: "function", body: field(value, "body") };
  return value?.type === "class" ? { kind: "class", body: field(value, "body") } : { kind: otherwise };
}

const variable: Rule = (node, inside) => {
  const name = field(node, "name");
  const declaration = node.parent;
  if (name?.type !== "identifier" || !declaration) return undefined;
  const value = uncast(field(node, "value"));
  const what = bound(value, declaration.firstChild?.type === "const" ? "constant" : "variable");
  const from = whole(declaration);
  if (!what.body) {
    const parent = from.parent?.type;
    const top = parent === "program" || (inside === "namespace" && parent === "statement_block");
    if (!top || (value?.type === "call_expression" && field(value, "function")?.text === "require")) return undefined;
  }
  const alone = declaration.namedChildren.filter((each) => each.type === node.type).length === 1;
  return { ...what, name, ...(alone && { from, to: from }) };
};

const member: Rule = (node) => {
  const what = bound(uncast(field(node, "value")), "property");
  const name = nameOf(field(node, "name") ?? field(node, "property") ?? field(node, "key"));
  return { ...what, kind: what.kind === "function" ? "method" : what.kind, name };
};

/** The first of a chain such as `a = b = c`. */
function outermost(node: Node): Node {
  return node.parent?.type === node.type ? outermost(node.parent) : node;
}

/** What an object is assigned to, such as `module.exports` or `A.prototype`. */
function holderOf(object: Node | null): string {
  const { parent } = object ?? {};
  return parent?.type === "assignment_expression" ? (field(parent, "left")?.text ?? "") : "";
}

/** The class whose prototype a member of an object is given to. */
function prototypeOwner(node: Node): string[] {
  const owner = /^([\w$]+)\.prototype$/.exec(holderOf(node.parent))?.[1];
  return owner ? [owner] : [];
}

/** A function in an object, or any key of an object that is exported. */
const pair: Rule = (node, inside, source) => {
  const isFunction = FUNCTIONS.has(field(node, "value")?.type ?? "");
  if (!isFunction && inside !== undefined && inside !== "constant") return undefined;
  const holder = holderOf(node.parent);
  let around = node.parent?.parent;
  while (around && (CASTS.has(around.type) || /^(variable_declarator|lexical_declaration)$/.test(around.type))) {
    around = around.parent;
  }
  const isExported = around?.type === "export_statement" || /^(module\.)?exports\b|\.prototype$/.test(holder);
  const isNamed = /^(variable_declarator|assignment_expression|return_statement)$/.test(
    node.parent?.parent?.type ?? "",
  );
  if (!isExported && !(isFunction && (isNamed || inside === undefined || inside === "constant"))) return undefined;
  return { ...(member(node, inside, source) as Definition), owner: prototypeOwner(node) };
};

const assignment: Rule = (node) => {
  const value = uncast(field(node, "right"));
  const what = bound(value, "constant");
  const target = field(node, "left")?.text ?? "";
  const isExported =
    /^(module\.)?exports\.\w+$/.test(target) &&
    !/^(identifier|member_expression|assignment_expression|unary_expression)$/.test(value?.type ?? "");
  const statement = what.body || isExported ? outermost(node).parent : undefined;
  if (statement?.type !== "expression_statement") return undefined;
  if (!/^[\p{L}\p{N}_$]+(\.[\p{L}\p{N}_$]+)+$/u.test(target)) return undefined;
  const own = target === "module.exports" ? (field(field(node, "right"), "name")?.text ?? "exports") : target;
  const owner = own
    .replace(/^(this|(module\.)?exports)\./, "")
    .replace(".prototype.", ".")
    .split(".");
  return { ...what, name: owner.pop(), owner, to: statement };
};

const defaultExport: Rule = (node) => {
  const value = uncast(field(node, "value"));
  if (!value || value.type === "identifier") return undefined;
  return { ...bound(value, "constant"), name: field(value, "name") ?? "default" };
};

const testCase: Rule = (node) => {
  const callee = field(node, "function");
  if (!callee || !TEST_CALL.test(callee.text)) return undefined;
  const [title, ...rest] = field(node, "arguments")?.namedChildren ?? [];
  const body = field(
    rest.find((each) => FUNCTIONS.has(each.type)),
    "body",
  );
  return body && title?.type.endsWith("string") ? { kind: "test", name: unquote(title.text), body } : undefined;
};

const inDeclaredType =
  (rule: Rule): Rule =>
  (node, inside, source) => {
    const { parent } = node;
    if (parent?.type === "object_type" && parent.parent?.type !== "type_alias_declaration") return undefined;
    return typeof rule === "string" ? { kind: rule, name: nameOf(field(node, "name")) } : rule(node, inside, source);
  };

function spell(node: Syntax, source: string): string | undefined {
  const parent = node.parent?.type;
  switch (node.type) {
    case "string": {
      const text = requote(textOf(node, source));
      const isKey =
        node.parent?.children[0] === node && /^(pair|property_signature|enum_assignment)$/.test(parent ?? "");
      return isKey && /^"[\w$]+"$/.test(text) ? text.slice(1, -1) : text;
    }
    case "number":
      return respellNumber(textOf(node, source));
    case "jsx_text":
      return textOf(node, source).trim().split(/\s+/).join(" ");
    case "jsx_expression":
      return /^\{["'] ["']\}$/.test(textOf(node, source)) ? "" : undefined;
    case "arguments":
      return parent === "new_expression" && node.children.length === 2 ? "" : undefined;
    case "(":
      // In `(a?.b).c` the parentheses end the optional chain.
      return parent === "parenthesized_expression" &&
        /^(member|call|subscript)_/.test(node.parent?.parent?.type ?? "") &&
        /^(member|call|subscript)_/.test(node.parent?.children[1]?.type ?? "") &&
        textOf(node.parent as Syntax, source).includes("?.")
        ? "("
        : undefined;
    case "empty_statement":
      return parent === "statement_block" || parent === "program" ? "" : ";";
    case ",":
      return parent === "object_type" || parent === "interface_body" ? "" : undefined;
    case "|":
    case "&":
      return node.parent?.children[0] === node ? "" : undefined;
    // Moving an item to another file usually means exporting it.
    case "export":
      return "";
    default:
      return undefined;
  }
}

/** JavaScript, with JSX. */
export const javascript: Language = {
  name: "javascript",
  family: "typescript",
  extensions: [".js", ".mjs", ".cjs", ".jsx"],
  interpreters: /^(node|bun|deno)$/,
  rules: {
    function_declaration: declared("function"),
    generator_function_declaration: declared("function"),
    function_signature: declared("function"),
    class_declaration: declared("class"),
    abstract_class_declaration: declared("class"),
    interface_declaration: declared("interface"),
    type_alias_declaration: declared("type"),
    enum_declaration: declared("enum"),
    internal_module: declared("namespace"),
    module: declared("namespace"),
    method_definition: (node) => ({
      kind: "method",
      name: nameOf(field(node, "name")),
      owner: node.parent?.type === "object" ? prototypeOwner(node) : [],
    }),
    method_signature: inDeclaredType("method"),
    abstract_method_signature: inDeclaredType("method"),
    property_signature: inDeclaredType("property"),
    field_definition: member,
    public_field_definition: member,
    pair,
    // One that is bound to a name is an item by that name.
    function_expression(node) {
      const name = field(node, "name");
      const isLoose = name && /^(return_statement|arguments)$/.test(node.parent?.type ?? "");
      return isLoose ? { kind: "function", name, isTransparent: true } : undefined;
    },
    variable_declarator: variable,
    assignment_expression: assignment,
    export_statement: defaultExport,
    call_expression: testCase,
  },
  openings: { call_expression: /^(describe|context|it|test|suite|require|import)\b/ },
  attaches: (node) => node.type === "decorator",
  imports: {
    import_statement: (node) => importOf(field(node, "source")),
    import_require_clause: (node) => importOf(field(node, "source")),
    export_statement: (node) => importOf(field(node, "source")),
    call_expression(node) {
      const callee = field(node, "function");
      if (!callee || callee.endIndex - callee.startIndex > 7 || !/^(require|import)$/.test(callee.text)) return [];
      const argument = field(node, "arguments")?.firstNamedChild;
      return importOf(argument?.type === "string" ? argument : undefined);
    },
  },
  declares: (name) =>
    `(?:\\b(?:function|class|interface|type|enum|namespace|module|const|let|var|get|set|async|static|readonly|public|private|protected|abstract|override|accessor|declare)[\\s*]+|(?:^|[{;,*])\\s*)["'#]?${name}["']?\\s*(?:[(<=:?!;,{]|extends|implements|$)|\\.${name}\\s*=[^=]`,
  layout: {
    parentheses: ["parenthesized_expression", "parenthesized_type", "formal_parameters"],
    optionalSemicolons: true,
    spell,
  },
};
