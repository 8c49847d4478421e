import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

/** What users may import from the libraries: each `specifier`, with its `source` file. The others are no promise. */
export function publicEntries() {
  return readdirSync(join(root, "packages")).flatMap((folder) => {
    const dir = join(root, "packages", folder);
    const { name, exports } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    const paths = Object.keys(exports).filter(
      (path) =>
        !/^\.\/(internal|governing|libraries|navigating|launchers|claude-settings|states|hosts|shell|glob|compact|recorded|text|package\.json)/.test(
          path,
        ),
    );
    return paths.map((path) => ({
      specifier: name + path.slice(1),
      source: join(dir, "src", path, "index.ts"),
      folder,
      entry: path.slice(2) || "index",
    }));
  });
}
