// Builds the root package's `dist/` straight from the sources:
//   bin/     the command and the adapters, with one lazy chunk per subcommand
//            and one entry for each subpath
//   types/   the subpaths' types
//   assets/  what each library keeps in its own `assets/`, at the same place relative to the code
// Under turbo the assets are tasks of their own; `--assets` makes them here, and leaves out the types.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { bundleCommonJs, bundleModules, bundleRequired, withoutToolSchemas } from "./bundle-by-file.mjs";
import { bundleOptions } from "./bundle-options.mjs";
import { notices } from "./notices.mjs";
import { SUBPATHS } from "./subpaths.mjs";
import { root } from "./workspace.mjs";

const makesAssets = process.argv.includes("--assets");
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

for (const name of readdirSync(join(root, "packages"))) {
  const cwd = join(root, "packages", name);
  if (makesAssets && existsSync(join(cwd, "scripts/assets.mjs"))) {
    execFileSync(process.execPath, ["scripts/assets.mjs"], { cwd, stdio: "inherit" });
  }
  if (existsSync(join(cwd, "assets"))) cpSync(join(cwd, "assets"), join(dist, "assets"), { recursive: true });
}

mkdirSync(dist, { recursive: true });
writeFileSync(join(dist, "LICENSES.txt"), notices());

await bundleModules({
  entries: { ...SUBPATHS, pi: "apps/pi/src/extension.ts" },
  outdir: join(dist, "bin"),
});
await bundleRequired(join(dist, "bin"));
const quick = {
  command: "apps/cli/src/bin.ts",
  run: "apps/cli/src/quick/run.ts",
  nav: "apps/cli/src/quick/nav.ts",
  hooks: "apps/codex/src/hooks/main.ts",
  "claude-hooks": "apps/claude/src/hooks/main.ts",
};
for (const [name, entry] of Object.entries(quick)) {
  const plugins = name.endsWith("hooks") ? [withoutToolSchemas] : [];
  await bundleCommonJs({ entry, name, outdir: join(dist, "bin"), plugins });
}
await build({
  ...bundleOptions,
  absWorkingDir: root,
  entryPoints: {
    waymark: "apps/cli/src/quick/bin.ts",
    "codex-hook": "apps/codex/src/hooks/bin.ts",
    "claude-hook": "apps/claude/src/hooks/bin.ts",
  },
  outdir: join(dist, "bin"),
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  banner: {},
});
// Claude Code reads the mod's code before it loads it, so that is only joined into one file and stripped of its types.
await build({
  absWorkingDir: root,
  entryPoints: ["apps/claude/src/mod/mod.ts"],
  outfile: join(dist, "bin/claude-mod.mjs"),
  bundle: true,
  format: "esm",
  external: ["./program.mjs"],
  logLevel: "warning",
});
chmodSync(join(dist, "bin/waymark.cjs"), 0o755);
cpSync(join(root, "apps/pi/entry.ts"), join(dist, "bin/pi-entry.ts"));
if (!makesAssets) {
  const { bundleTypes } = await import("./bundle-types.mjs");
  await bundleTypes(join(dist, "types"));
}
