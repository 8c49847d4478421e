import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "waymark-packages-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
mkdirSync(join(scratch, "home"));

/**
 * A user's install has no lockfile, so these take what was published before one day, and a commit that passed once passes
 * again. Move the day when a dependency needs a later version.
 */
export const publishedBefore = process.argv.includes("--newest") ? new Date() : new Date("2026-12-31");

/** An empty home with no sign of an agent or of this checkout's scripts. Installs keep the machine's registry settings. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(WAYMARK|CODEX_|PI_|CLAUDE|CURSOR_|GEMINI_|XDG_|npm_(?!config_registry))/.test(name),
    ),
  ),
  HOME: join(scratch, "home"),
  WAYMARK_HOME: join(scratch, "home", "waymark"),
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
  npm_config_cache: process.env.npm_config_cache ?? join(homedir(), ".npm"),
  npm_config_before: publishedBefore.toISOString(),
  npm_config_update_notifier: "false",
};

/** Runs a program and gives its stdout. Throws with all that it printed unless it exits with `status`. */
export function run(program, args, cwd, { status = 0, ...options } = {}) {
  const shell = process.platform === "win32" && !/(\.exe|^git)$/.test(program);
  const result = spawnSync(program, args, { cwd, env, shell, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (result.status === status) return result.stdout;
  throw new Error(
    `${program} ${args.join(" ")} exited ${result.status}\n${result.error ?? ""}${result.stdout}${result.stderr}`,
  );
}

/** An empty project in git. */
export function project(name) {
  const dir = join(scratch, name);
  mkdirSync(dir);
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }\n');
  writeFileSync(join(dir, ".gitignore"), "node_modules\n");
  run("git", ["init", "--quiet"], dir);
  return dir;
}
