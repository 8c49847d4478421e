// `npm test [-- VITEST ARGS…]`: builds what is missing, then runs the suite.
import { spawnSync } from "node:child_process";
import { buildCommand, buildLibraries, root } from "./workspace.mjs";

buildCommand();
buildLibraries();
const args = ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status ?? 1);
