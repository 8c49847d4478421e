import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { clip, type Env, pathFolders, WaymarkError } from "@x/core";

/** How to start Codex: a program and its first arguments. */
export type Program = readonly [string, ...string[]];

/**
 * The Codex that started this process, or else the one on PATH. An editor's Codex is not on PATH, but every Codex gives
 * its children a folder of links to itself.
 */
export function findCodex(env: Env): Program | undefined {
  const folders = pathFolders(env);
  const links = folders.filter((folder) => basename(folder).startsWith("codex-arg0"));
  const running = links.map((folder) => join(folder, "apply_patch")).find(existsSync);
  if (running) return [realpathSync(running)];
  // On Windows npm installs a .cmd file, which only a shell could start.
  const names = process.platform === "win32" ? ["codex.exe", "node_modules/@openai/codex/bin/codex.js"] : ["codex"];
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) return undefined;
  return found.endsWith(".js") ? [process.execPath, found] : [found];
}

/** Throws `unavailable` if there is no Codex. */
export function needCodex(env: Env): Program {
  const program = findCodex(env);
  if (program) return program;
  throw new WaymarkError("unavailable", "There is no `codex` on PATH.", {
    hint: "Install it with `npm install -g @openai/codex`, then try again.",
  });
}

/** Runs Codex to its end and gives what it printed. Throws `unavailable` if it fails. */
export function runCodex(args: readonly string[], env: Env): string {
  const [program, ...first] = needCodex(env);
  const { error, status, stdout, stderr } = spawnSync(program, [...first, ...args], {
    ...{ env, encoding: "utf8", timeout: 60_000, windowsHide: true },
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (status === 0) return stdout;
  const said = (error?.message ?? (stderr || stdout)).replace(/^WARNING: .*\n/gm, "").trim();
  throw new WaymarkError("unavailable", `\`codex ${args.slice(0, 2).join(" ")}\` failed: ${clip(said, 600)}`);
}
