// Builds the root package's `dist/` straight from the sources:
//   bin/     the command, the adapters and the subpaths, as `tsup.config.ts` describes them
//   types/   the subpaths' types
//   assets/  what each library keeps in its own `assets/`, at the same place relative to the code
// Under turbo the assets are tasks of their own; `--assets` makes them here, and leaves out the types.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

execFileSync(process.execPath, ["node_modules/tsup/dist/cli-default.js"], { cwd: root, stdio: "inherit" });
cpSync(join(root, "apps/pi/entry.ts"), join(dist, "bin/pi-entry.ts"));
if (!makesAssets) {
  const { bundleTypes } = await import("./bundle-types.mjs");
  await bundleTypes(join(dist, "types"));
}
