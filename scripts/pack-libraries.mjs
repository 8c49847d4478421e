// `npm run pack:libraries [-- FOLDER]`: builds the `@x/*` libraries, and packs them into FOLDER, `packs` by default.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { root, runTasks } from "./workspace.mjs";

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "packs");
runTasks(["build"], { quiet: true });
const args = ["--filter", "./packages/*", "pack", "--pack-destination", folder];
execFileSync(process.execPath, [join(root, "node_modules/pnpm/bin/pnpm.cjs"), ...args], {
  cwd: root,
  stdio: ["ignore", "ignore", 2],
});
console.log(
  `Install the ones that you need together with x-core's, as in: npm install ${join(folder, "x-{core,nav}-*.tgz")}`,
);
