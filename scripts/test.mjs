// `npm test` runs the whole suite as a task. `npm test -- VITEST ARGS…` builds what is missing, then runs vitest.
import { spawnSync } from "node:child_process";
import { root, runTasks } from "./workspace.mjs";

const args = process.argv.slice(2);
if (args.length === 0) {
  runTasks(["test:all", "--log-prefix=none"]);
} else {
  runTasks(["build"], { quiet: true });
  const vitest = ["node_modules/vitest/vitest.mjs", "run", ...args];
  process.exit(spawnSync(process.execPath, vitest, { cwd: root, stdio: "inherit" }).status ?? 1);
}
