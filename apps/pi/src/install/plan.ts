// Installing is left to Pi's own commands, which know its settings and change only the entry that they are given.
import { resolve } from "node:path";
import type { Env } from "@x/core";
import { findPiInstallation, isFolder } from "./find.ts";
import { runPi } from "./program.ts";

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
  for (const step of steps) runPi(step, env);
}
