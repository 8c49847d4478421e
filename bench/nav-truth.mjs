// Definitions as Python's `ast` and the TypeScript compiler see them. Nothing here uses the library under test.
// Each is {path, startLine, endLine, shape}, where `shape` is a hash of its syntax tree without comments.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const PYTHON = `
import ast, hashlib, json, sys, warnings
warnings.simplefilter("ignore")
class Bare(ast.NodeTransformer):
    def visit_Expr(self, node):
        return None if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str) else node
def walk(node, prefix):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            start = min([child.lineno] + [each.lineno for each in child.decorator_list])
            shape = hashlib.sha1(ast.dump(child).encode("utf8", "replace")).hexdigest() if shapes else ""
            yield dict(path=prefix + child.name, startLine=start, endLine=child.end_lineno, shape=shape)
            yield from walk(child, prefix + child.name + "::")
        elif not isinstance(child, ast.expr):
            yield from walk(child, prefix)
files, shapes = json.load(sys.stdin)
found = {}
for file in files:
    try:
        tree = ast.parse(open(file, "rb").read())
        found[file] = list(walk(Bare().visit(tree) if shapes else tree, ""))
    except (SyntaxError, ValueError, RecursionError):
        pass
json.dump(found, sys.stdout)
`;

function shapeOf(node) {
  if (ts.isParenthesizedExpression(node)) return shapeOf(node.expression);
  if (ts.isParenthesizedTypeNode(node)) return shapeOf(node.type);
  if (node.kind === ts.SyntaxKind.ExportKeyword || ts.isEmptyStatement(node)) return "";
  const parts = [];
  ts.forEachChild(node, (child) => void parts.push(shapeOf(child)));
  const flags = ts.isVariableDeclarationList(node) ? node.flags & ts.NodeFlags.BlockScoped : "";
  return `(${node.kind} ${node.text ?? node.operator ?? node.token ?? ""} ${flags} ${parts.filter(Boolean).join()})`;
}

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
const DECLARATIONS = ["Function", "Class", "Interface", "TypeAlias", "Enum", "Module"].map(
  (kind) => ts[`is${kind}Declaration`],
);

/** Declarations at the top of a file or namespace, and the members of its classes and interfaces. */
function scriptDefinitions(file, text, shapes) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  if (source.parseDiagnostics.length > 0) return undefined;
  const lineAt = (position) => source.getLineAndCharacterOfPosition(position).line + 1;
  const found = [];
  const add = (path, node) => {
    const shape = shapes ? createHash("sha1").update(shapeOf(node)).digest("hex") : "";
    found.push({ path, startLine: lineAt(node.getStart()), endLine: lineAt(node.end), shape });
  };
  const nameOf = (node) =>
    ts.isConstructorDeclaration(node) ? "constructor" : (node.name?.text ?? node.name?.getText());
  function visit(node, prefix) {
    if (ts.isVariableStatement(node)) {
      const { declarations } = node.declarationList;
      for (const each of declarations.filter(
        ({ name, initializer }) => ts.isIdentifier(name) && isFunction(initializer),
      )) {
        add(prefix + each.name.text, declarations.length === 1 ? node : each);
      }
    }
    if (!DECLARATIONS.some((is) => is(node)) || !node.name || node.flags & ts.NodeFlags.GlobalAugmentation) return;
    const path = prefix + nameOf(node);
    add(path, node);
    if (ts.isModuleDeclaration(node)) for (const each of node.body?.statements ?? []) visit(each, `${path}::`);
    else if (!ts.isEnumDeclaration(node))
      for (const each of node.members ?? []) if (nameOf(each)) add(`${path}::${nameOf(each)}`, each);
  }
  for (const statement of source.statements) visit(statement, "");
  return found;
}

export const hasTruth = (file) => /\.(py|[mc]?[jt]sx?)$/.test(file);

/** The definitions of each file that its compiler accepts. */
export function definitionsOf(root, files, { shapes = false } = {}) {
  const python = files.filter((file) => file.endsWith(".py"));
  const options = { cwd: root, input: JSON.stringify([python, shapes]), maxBuffer: 1 << 30 };
  const found = new Map(
    python.length > 0 ? Object.entries(JSON.parse(execFileSync("python3", ["-I", "-c", PYTHON], options))) : [],
  );
  for (const file of files.filter((each) => hasTruth(each) && !each.endsWith(".py"))) {
    const definitions = scriptDefinitions(file, readFileSync(join(root, file), "utf8"), shapes);
    if (definitions) found.set(file, definitions);
  }
  return found;
}

/** The folder of Python's standard library. */
export function pythonLibrary() {
  return execFileSync("python3", ["-I", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"], {
    encoding: "utf8",
  }).trim();
}
