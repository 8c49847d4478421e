import { posix } from "node:path";
import { ancestors, type FileTree, type Resolver, remembering } from "./tree.ts";

const { dirname, join } = posix;

/** Resolves relative and absolute imports, in flat, `src` and many-project layouts. */
export function pythonResolver(tree: FileTree): Resolver {
  const moduleAt = remembering((path) =>
    tree.first(["/__init__.py", ".py", "/__init__.pyi", ".pyi"].map((ending) => (path + ending).replace(/^\.\//, ""))),
  );
  const projects = ["pyproject.toml", "setup.py", "setup.cfg"].flatMap((name) => tree.named(name).map(dirname));
  const shared = [".", ...projects].flatMap((folder) => [folder, join(folder, "src")]);
  // A folder that is a package is not where its modules' absolute imports start.
  const rootsFor = remembering((folder) => [
    ...new Set([...ancestors(folder).filter((each) => !tree.has(join(each, "__init__.py"))), ...shared]),
  ]);

  /** Most imports start with a name that a root does not hold, and are ruled out here. */
  const holds = remembering((path) => moduleAt(path) !== undefined || tree.hasFolder(path));

  function inRoot(root: string, parts: string[], names: string[]): string[] {
    const path = join(root, ...parts);
    const submodules = names.map((name) => moduleAt(join(path, name)));
    const own = names.length === 0 || submodules.includes(undefined) ? moduleAt(path) : undefined;
    return [own, ...submodules].filter((file) => file !== undefined);
  }

  return (from, { specifier, names = [] }) => {
    const dots = specifier.search(/[^.]|$/);
    const parts = specifier.split(".").filter(Boolean);
    if (dots > 0) return inRoot(join(dirname(from), ...Array<string>(dots - 1).fill("..")), parts, names);
    const roots = rootsFor(dirname(from)).filter((root) => holds(root === "." ? `${parts[0]}` : `${root}/${parts[0]}`));
    for (const root of roots) {
      const files = inRoot(root, parts, names).filter((file) => file !== from);
      if (files.length > 0) return files;
    }
    return parts.length > 1 && roots.some((root) => tree.has(join(root, parts[0] ?? "", "__init__.py")))
      ? []
      : "external";
  };
}
