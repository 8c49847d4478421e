import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const { version, peerDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** esbuild options for self-contained code: the root package, and a library's child-process programs. */
export const bundleOptions = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  tsconfig: join(root, "tsconfig.json"),
  // The UMD build of jsonc-parser cannot be bundled.
  mainFields: ["module", "main"],
  external: ["@vscode/ripgrep", ...Object.keys(peerDependencies)],
  // Bundled CommonJS dependencies require Node's own modules, and write-file-atomic hashes `__filename`.
  banner: {
    js: "const require = (name) => process.getBuiltinModule(name) ?? process.getBuiltinModule('module').createRequire(import.meta.url ?? process.argv[1])(name), __filename = 'waymark';",
  },
  define: { WAYMARK_VERSION: JSON.stringify(version) },
  logLevel: "warning",
};
