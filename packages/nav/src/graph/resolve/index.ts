import { familyOf } from "../../files/formats.ts";
import type { Repository } from "../../files/repository.ts";
import { pathResolver } from "./by-path.ts";
import { goResolver } from "./go.ts";
import { pythonResolver } from "./python.ts";
import { rustResolver } from "./rust.ts";
import { createFileTree, type Resolver, remembering } from "./tree.ts";
import { typescriptResolver } from "./typescript.ts";

const RESOLVERS = new Map([
  ["typescript", typescriptResolver],
  ["python", pythonResolver],
  ["rust", rustResolver],
  ["go", goResolver],
]);

/** Resolves the imports of any file among `files`. It reads manifests once, so make one for each query. */
export function createResolver(repository: Repository, files: string[]): Resolver {
  const tree = createFileTree(repository, files);
  const forFamily = remembering((family) => (RESOLVERS.get(family) ?? pathResolver)(tree));
  const forFile = remembering((file) => forFamily(familyOf(repository.formatOf(file)) ?? ""));
  return (from, found) => forFile(from)(from, found);
}
