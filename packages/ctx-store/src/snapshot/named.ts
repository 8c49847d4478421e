// A file that a check names is one of its inputs, even if git ignores it, as `build/x.js` is for `node build/x.js`.
import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { pathFromRoot } from "@x/core/internal";
import { quietly } from "../quietly.ts";

const MAX_VISITED = 200;
const NO_INPUT = /^(?:node_modules|__pycache__|\.git)$|\.(?:log|tmp|pid)$/;

/** What a command line names, as absolute paths, and when the command began. */
export interface Named {
  paths: readonly string[];
  since?: number;
}

/** The `ignored` files that a command names or that lie in a folder that it names, less those that it wrote itself. */
export function namedInputs(root: string, ignored: readonly string[], { paths, since = Infinity }: Named): string[] {
  const isIgnored = (path: string): boolean =>
    ignored.some((entry) => (entry.endsWith("/") ? `${path}/`.startsWith(entry) : entry === path));
  const queue = [...new Set(paths)].flatMap((path) => pathFromRoot(root, path) ?? []).filter(isIgnored);
  const inputs: string[] = [];
  for (const [visited, path] of queue.entries()) {
    if (visited >= MAX_VISITED) break;
    if (NO_INPUT.test(posix.basename(path))) continue;
    const stats = quietly(() => statSync(join(root, path)));
    if (stats?.isFile() && stats.mtimeMs <= since) inputs.push(path);
    const names = stats?.isDirectory() ? quietly(() => readdirSync(join(root, path))) : undefined;
    for (const name of names?.slice(0, MAX_VISITED) ?? []) queue.push(`${path}/${name}`);
  }
  return inputs;
}
