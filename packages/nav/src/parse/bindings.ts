// Names that are given a value outside any function. Not all are items: `const { max } = limits` has no one name.
import type { Syntax } from "../languages/language.ts";

const BINDING = /^(?:variable_declarator|init_declarator|const_element|const_spec|var_spec|assignment)$/;
const LOCAL_SCOPE = /function(?!_call)|method|constructor|lambda|closure|func_literal|block$/;
const NAME = /^(?!property_).*identifier|^constant$|^name$/;
const NAMES_NOTHING_NEW = /type|attribute|subscript|call|element_reference/;
const PHP_DEFINE = /^\\?define\s*\(\s*["'](\w+)["']/i;
/** An import binds names too, and gaining another changes none of them. */
const IMPORT = /^(?:await )?(?:require|import)\(/;

function namesIn(node: Syntax, source: string): string[] {
  if (NAMES_NOTHING_NEW.test(node.type)) return [];
  if (NAME.test(node.type)) return [source.slice(node.start, node.end)];
  return node.children.flatMap((child) => namesIn(child, source));
}

function namesBoundBy({ type, start, end, children }: Syntax, source: string): string[] {
  if (type === "function_call_expression") return PHP_DEFINE.exec(source.slice(start, end))?.slice(1) ?? [];
  const equals = BINDING.test(type) ? children.findIndex((child) => child.type === "=") : -1;
  if (equals < 0 || IMPORT.test(source.slice(children[equals + 1]?.start, end))) return [];
  // A lone variable that is no item is one that functions cannot see, as in Ruby.
  if (type === "assignment" && children[0]?.children.length === 0) return [];
  return children.slice(0, equals).flatMap((child) => namesIn(child, source));
}

/** The nodes that give names a value outside any function, each with those names. */
export function bindingsIn(root: Syntax, source: string): Array<{ node: Syntax; names: string[] }> {
  const found: Array<{ node: Syntax; names: string[] }> = [];
  const pending = [root];
  for (const node of pending) {
    const names = namesBoundBy(node, source);
    if (names.length > 0) found.push({ node, names });
    else if (!LOCAL_SCOPE.test(node.type)) for (const child of node.children) pending.push(child);
  }
  return found;
}
