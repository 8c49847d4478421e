// The code of the root package, `waymark`, bundled straight from the sources.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { defineConfig, type Options } from "tsup";
import { bundleOptions } from "./scripts/bundle-options.mjs";
import { SUBPATHS } from "./scripts/subpaths.mjs";

const { target, define, external, mainFields, banner } = bundleOptions;

// Its ES module declares a `require` of its own, which a CommonJS chunk cannot hold.
const alias = { "web-tree-sitter": createRequire(resolve("packages/nav/package.json")).resolve("web-tree-sitter") };

const bundled: Options = {
  target,
  define,
  external,
  outDir: "dist/bin",
  // The package depends on zod only for its types.
  noExternal: ["zod"],
  removeNodeProtocol: false,
  silent: true,
  splitting: true,
  esbuildOptions: (options) => Object.assign(options, { mainFields }),
};

/** A program that is started often. Node's loader of ES modules would add a third to a short run, so it is CommonJS. */
const program = (name: string, entry: Record<string, string>): Options => ({
  ...bundled,
  entry,
  format: "cjs",
  shims: true,
  minify: true,
  esbuildOptions(options) {
    // The step that turns chunks into CommonJS rewrites this syntax badly, so esbuild does that first.
    const supported = {
      "optional-chain": false,
      "nullish-coalescing": false,
      "class-field": false,
      "class-static-field": false,
    };
    Object.assign(options, { mainFields, alias, supported, chunkNames: `${name}-[hash]` });
  },
});

export default defineConfig([
  { ...bundled, entry: { ...SUBPATHS, pi: "apps/pi/src/extension.ts" }, format: "esm", banner },
  { ...bundled, entry: { waymark: "apps/cli/src/quick/bin.ts" }, format: "cjs", splitting: false, bundle: false },
  program("run", { run: "apps/cli/src/quick/run.ts" }),
  program("nav", { nav: "apps/cli/src/quick/nav.ts" }),
  program("command", {
    command: "apps/cli/src/bin.ts",
    "stats-thread": "apps/cli/src/stats-thread.ts",
    "codex-hook": "apps/codex/src/hooks/bin.ts",
    "claude-hook": "apps/claude/src/hooks/bin.ts",
  }),
  {
    entry: { page: "apps/ui/page/main.tsx" },
    outDir: "dist/assets/ui",
    tsconfig: "apps/ui/page/tsconfig.json",
    platform: "browser",
    format: "esm",
    target: "es2022",
    env: { NODE_ENV: "production" },
    minify: true,
    silent: true,
  },
  // Claude Code reads the mod's code before it loads it, so that is left as it was written.
  {
    ...bundled,
    entry: { "claude-mod": "apps/claude/src/mod/mod.ts" },
    format: "esm",
    splitting: false,
    external: ["./program.mjs"],
    outExtension: () => ({ js: ".mjs" }),
  },
]);
