import { posix } from "node:path";
import type { FileTree, Resolver } from "./tree.ts";

/** Resolves an import to the files of a package in one of the repository's modules. */
export function goResolver(tree: FileTree): Resolver {
  const modules = tree
    .named("go.mod")
    .map((file) => ({ name: /^module\s+"?([^\s"]+)/m.exec(tree.text(file))?.[1] ?? "", folder: posix.dirname(file) }))
    .sort((a, b) => b.name.length - a.name.length);
  return (_, { specifier }) => {
    const module = modules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    if (!module) return "external";
    const folder = posix.join(module.folder, `.${specifier.slice(module.name.length)}`);
    return tree.inFolder(folder).filter((file) => file.endsWith(".go") && !file.endsWith("_test.go"));
  };
}
