import { posix } from "node:path";
import type { FileTree, Resolver } from "./tree.ts";

const { basename, dirname, extname, join } = posix;
const snakeCase = (path: string): string => path.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();

/**
 * For the other languages: a path beside the importing file, or else the one file whose path ends as the specifier
 * does. Build settings are not read, so a name that matches nothing is not known to be external.
 */
export function pathResolver(tree: FileTree): Resolver {
  return (from, { specifier }) => {
    const ending = extname(from);
    const path = specifier.replace(/^<(.*)>$/, "$1").replace(/^package:[^/]+/, "lib");
    const beside = specifier.startsWith("<")
      ? undefined
      : tree.first([path, path + ending].map((each) => join(dirname(from), each)));
    if (beside) return [beside];
    if (path.startsWith(".")) return [];
    const slashed = path.replace(/[.\\]/g, "/");
    const endings = /^\.(java|kts?|scala)$/.test(ending) ? [".java", ".kt", ".scala"] : [ending.replace(".exs", ".ex")];
    // A static import ends in a member, and PHP's first namespace is rarely a folder.
    const stems = [slashed, snakeCase(slashed), `${slashed}/init`];
    if (/\/[A-Z]\w*\/\w+$/.test(slashed))
      stems.push(ending === ".php" ? slashed.replace(/^\w+\//, "") : dirname(slashed));
    for (const tail of [path, ...stems.flatMap((stem) => endings.map((each) => stem + each))]) {
      const found = tree.named(basename(tail)).filter((file) => file !== from && `/${file}`.endsWith(`/${tail}`));
      if (found.length > 0) return found.length === 1 ? found : [];
    }
    return /^(<|dart:|package:|https?:|(java|javax|kotlin|scala|System)(\.|$)|std$)/.test(specifier) ? "external" : [];
  };
}
