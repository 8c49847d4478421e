// Builds the root package's `dist/` straight from the sources:
//   bin/     the command and the adapters, with one lazy chunk per subcommand
//   assets/  what each library keeps in its own `assets/`, at the same place relative to the code
// Under turbo the assets are tasks of their own; `--assets` makes them here.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { bundleCommonJs } from "./bundle-commonjs.mjs";
import { bundleOptions } from "./bundle-options.mjs";
import { notices } from "./notices.mjs";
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

await build({
  ...bundleOptions,
  absWorkingDir: root,
  entryPoints: {
    waymark: "apps/cli/src/bin.ts",
    harness: "packages/harness/src/index.ts",
    pi: "apps/pi/src/extension.ts",
  },
  outdir: join(dist, "bin"),
  splitting: true,
});
for (const name of ["run", "nav"]) {
  await bundleCommonJs({ entry: `apps/cli/src/quick/${name}.ts`, name, outdir: join(dist, "bin") });
}
await bundleCommonJs({
  entry: "apps/codex/src/hooks/main.ts",
  name: "hooks",
  outdir: join(dist, "bin"),
  requireOnly: true,
});
cpSync(join(root, "apps/codex/hook.cjs"), join(dist, "bin/codex-hook.cjs"));
cpSync(join(root, "apps/cli/bin.cjs"), join(dist, "bin/waymark.cjs"));
chmodSync(join(dist, "bin/waymark.cjs"), 0o755);
cpSync(join(root, "apps/pi/entry.ts"), join(dist, "bin/pi-entry.ts"));
