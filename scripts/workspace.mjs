// Installs the checkout and runs its turbo tasks. This runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const pnpm = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).packageManager;
const STDERR = 2;
/** A global or production install hands these settings to child installers, which must not inherit them. */
const INHERITED = /^(npm_config_(global|prefix|location|omit|include|production|dry_run|json|force)|node_env)$/i;

function environment() {
  const kept = Object.entries(process.env).filter(([name]) => !INHERITED.test(name) && !/^path$/i.test(name));
  return {
    ...Object.fromEntries(kept),
    // Turbo looks for pnpm on PATH.
    PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
    WAYMARK_SETUP: "1",
    // An input of the tests, in turbo.json.
    TEST_PLATFORM: `${process.platform} ${process.version}`,
    TURBO_TELEMETRY_DISABLED: "1",
    npm_config_update_notifier: "false",
  };
}

/** Runs a program, and ends this process if it fails. */
function step(command, args, stdout) {
  const shell = command === "npx" && process.platform === "win32";
  const stdio = ["ignore", stdout, STDERR];
  const { status, error } = spawnSync(command, args, { cwd: root, env: environment(), stdio, shell });
  if (status === 0) return;
  if (error) console.error(`${command} could not be started: ${error.message}`);
  process.exit(status ?? 1);
}

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the dependencies, unless pnpm has done so since the lockfile last changed. */
export function install() {
  if (changedAt("node_modules/.pnpm-workspace-state-v1.json") > changedAt("pnpm-lock.yaml")) return;
  step("npx", ["--yes", pnpm, "install", "--frozen-lockfile"], STDERR);
}

/** Runs the tasks of turbo.json whose inputs have changed. With `quiet`, only a failure is shown, and on stderr. */
export function runTasks(tasks, { quiet = false } = {}) {
  install();
  const args = [join(root, "node_modules/turbo/bin/turbo"), "run", ...tasks];
  if (!quiet) return step(process.execPath, args, "inherit");
  const how = { cwd: root, env: environment(), encoding: "utf8", maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, how);
  if (status === 0) return;
  console.error(`${stdout}${stderr}`);
  process.exit(status ?? 1);
}
