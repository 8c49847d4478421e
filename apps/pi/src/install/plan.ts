// Installing is left to Pi's own commands, which know its settings and change only the entry that they are given.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { clip, type Env, errorCode, WaymarkError } from "@x/core";
import { findPiInstallation, isFolder } from "./find.ts";

/** The arguments of one `pi` command. */
export type PiStep = [verb: "install" | "remove", source: string];

/** What makes Pi load the Waymark in `packageDir`. Any other copy is removed, since Pi will not start with two. */
export function planPiInstall(packageDir: string, env: Env = process.env): PiStep[] {
  const { entries } = findPiInstallation(env);
  const own = entries.find((entry) => isFolder(entry, packageDir));
  const removals = entries.filter((entry) => entry !== own).map(({ source }): PiStep => ["remove", source]);
  return own ? removals : [["install", resolve(packageDir)], ...removals];
}

/** What takes every copy of Waymark out of Pi. */
export function planPiUninstall(env: Env = process.env): PiStep[] {
  return findPiInstallation(env).entries.map(({ source }) => ["remove", source]);
}

/** Runs the steps with the `pi` on PATH. Throws `unavailable` if there is none or it fails. */
export function runPiSteps(steps: readonly PiStep[], env: Env = process.env): void {
  // On Windows `pi` is a .cmd file, which only a shell starts. A path there cannot hold a quotation mark.
  const shell = process.platform === "win32";
  for (const [verb, source] of steps) {
    const args = [verb, shell ? `"${source}"` : source];
    const { error, status, stderr, stdout } = spawnSync("pi", args, { env, shell, encoding: "utf8", input: "" });
    if (errorCode(error) === "ENOENT") {
      throw new WaymarkError("unavailable", "There is no `pi` on PATH.", {
        hint: "Install it with `npm install -g @earendil-works/pi-coding-agent`, then try again.",
      });
    }
    if (status === 0) continue;
    const said = clip((error?.message ?? (stderr || stdout)).trim(), 600);
    throw new WaymarkError("unavailable", `\`pi ${verb} ${source}\` failed: ${said}`, {
      hint: "Check that `pi --version` works. Pi needs Node 22.19 or later.",
    });
  }
}
