import { posix } from "node:path";
import { type Facts, type FileRecord, lastName, wordsOf } from "../indexing/record.ts";
import { keyOf } from "../indexing/terms.ts";
import type { Resolver } from "./resolve/tree.ts";

/** A file that uses another through a package or namespace, and not by naming the file. */
export interface NamespaceUse {
  file: string;
  /** The line of the import that opens the namespace, or 1 if both files are in it. */
  line: number;
  specifier: string;
  /** A name of the other file that it holds. */
  name: string;
}

const dotted = (name: string): string => name.replaceAll("\\", ".").replace(/^\./, "");

function namespacesOf(file: string, { namespaces = [] }: Facts): string[] {
  if (file.endsWith(".go")) return namespaces.map((name) => `${posix.dirname(file)}:${name}`);
  // Files with no package see each other.
  if (namespaces.length === 0 && /\.(java|kt|scala|cs|swift)$/.test(file)) return [""];
  return namespaces.map(dotted);
}

/** The names by which other files can use this one: those at its top level, or directly in a namespace. */
function topNames({ items }: Facts): string[] {
  const spaces = new Set(items.flatMap(([path, kind]) => (kind === "namespace" ? path : [])));
  const isTop = (path: string): boolean => !path.includes("::") || spaces.has(path.slice(0, path.lastIndexOf("::")));
  return items.flatMap(([path, kind, , signature]) => {
    const isHidden = /^(namespace|test|lines)$/.test(kind) || /^private /.test(signature) || /^(init|main)$/.test(path);
    return !isHidden && (isTop(path) || signature.startsWith("func (")) ? lastName(path) : [];
  });
}

/** The files that can see `target`'s package or namespace, and hold a name that it defines. */
export function namespaceUses(
  target: string,
  facts: Map<string, Facts>,
  records: Map<string, FileRecord>,
): NamespaceUse[] {
  const own = facts.get(target);
  const spaces = own ? namespacesOf(target, own) : [];
  if (!own || spaces.length === 0) return [];
  const names = new Map(topNames(own).map((name) => [keyOf(name), name]));
  const opened = new Set(spaces.flatMap((space) => [space, ...[...names.values()].map((name) => `${space}.${name}`)]));
  // In C#, a namespace also sees those around it.
  const sees = (space: string): boolean =>
    spaces.some((each) => space === each || (target.endsWith(".cs") && (!each || space.startsWith(`${each}.`))));
  return [...facts].flatMap(([file, other]): NamespaceUse[] => {
    const through = other.imports.find(({ specifier }) => opened.has(dotted(specifier)));
    if (file === target || (!through && !namespacesOf(file, other).some(sees))) return [];
    const shadowed = new Set(topNames(other).map(keyOf));
    const key = wordsOf(records.get(file) as FileRecord).find((word) => names.has(word) && !shadowed.has(word));
    const name = key === undefined ? undefined : names.get(key);
    return name ? [{ file, line: through?.line ?? 1, specifier: through?.specifier ?? name, name }] : [];
  });
}

/**
 * Resolves by what files declare where their paths say nothing. An Elixir module may be in any file. An import of a
 * whole package names no file, and hides no dependent, since `namespaceUses` follows it.
 */
export function withDeclarations(resolve: Resolver, facts: Map<string, Facts>): Resolver {
  const packages = new Set([...facts].flatMap(([file, each]) => namespacesOf(file, each)));
  const modules = new Map<string, string[]>();
  for (const [file, { items }] of facts) {
    if (!/\.exs?$/.test(file)) continue;
    for (const [path, kind] of items) {
      const name = path.replaceAll("::", ".");
      if (kind === "module" || kind === "interface") modules.set(name, [...(modules.get(name) ?? []), file]);
    }
  }
  return (from, found) => {
    const targets = modules.get(found.specifier) ?? resolve(from, found);
    return targets.length === 0 && packages.has(dotted(found.specifier)) ? "external" : targets;
  };
}
