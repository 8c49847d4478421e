import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Options } from "tsup";

/** One entry for each of the package's exports: `.` is `src/index.ts`, and `./NAME` is `src/NAME/index.ts`. */
function entries(): Record<string, string> {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const named = Object.keys(exports).map((path) => [path.slice(2) || "index", posix.join("src", path, "index.ts")]);
  return Object.fromEntries(named);
}

/** How every library is built: ESM with types, and its declared dependencies left as imports. */
export const library: Options = {
  entry: entries(),
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  silent: true,
};
