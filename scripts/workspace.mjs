// Installs and builds the checkout. This runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
const pnpm = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).packageManager;
const GENERATED = /^(node_modules|dist|\.turbo|test|README\.md|CHANGELOG\.md)$|\.test\.ts$/;

function environment() {
  // A global or production install hands its settings to child installers, which must not inherit them.
  const inherited = /^(npm_config_(global|prefix|location|omit|include|production|dry_run|json|force)|node_env)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return { ...env, WAYMARK_SETUP: "1", TURBO_TELEMETRY_DISABLED: "1", npm_config_update_notifier: "false" };
}

/** Runs a set-up step with its output on stderr, since stdout belongs to the command that follows. */
function step(command, args) {
  const shell = command === "npx" && process.platform === "win32";
  const result = spawnSync(command, args, { cwd: root, env: environment(), stdio: ["ignore", 2, 2], shell });
  if (result.status === 0) return;
  console.error(`Set-up failed at: ${command} ${args.join(" ")}${result.error ? ` (${result.error.message})` : ""}`);
  process.exit(result.status ?? 1);
}

const runPnpm = (...args) => step("npx", ["--yes", pnpm, ...args]);

function fingerprint(paths) {
  const hash = createHash("sha256");
  const visit = (path) => {
    for (const entry of readdirSync(join(root, path), { withFileTypes: true })) {
      const child = `${path}/${entry.name}`;
      if (GENERATED.test(entry.name) || /assets\/(?!policy)/.test(child)) continue;
      if (entry.isDirectory()) visit(child);
      else if (entry.isFile()) hash.update(child).update(readFileSync(join(root, child)));
    }
  };
  for (const path of paths) {
    if (path.includes(".")) hash.update(readFileSync(join(root, path)));
    else visit(path);
  }
  return hash.digest("hex");
}

/** Does `work` unless `inputs` are as they were when it last succeeded and `output` is still there. */
function whenChanged(name, inputs, output, work) {
  const stamp = join(root, "node_modules", ".cache", `waymark-${name}`);
  const current = fingerprint(inputs);
  if (existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}

const SOURCES = ["packages", "apps", "scripts", "package.json", "pnpm-lock.yaml", "tsup.base.ts"];

/** Makes `dist/`, the command and adapters that users install. */
export function buildCommand() {
  whenChanged("install", ["pnpm-lock.yaml"], "node_modules/.pnpm", () => runPnpm("install", "--frozen-lockfile"));
  whenChanged("bundle", SOURCES, "dist/bin/waymark.cjs", () => step(process.execPath, ["scripts/bundle.mjs"]));
}

/** Makes each library's own `dist/`, with types. */
export function buildLibraries() {
  whenChanged("libraries", SOURCES, "packages/core/dist/index.js", () =>
    runPnpm("exec", "turbo", "run", "build", "--output-logs=errors-only", "--concurrency=100%"),
  );
}
