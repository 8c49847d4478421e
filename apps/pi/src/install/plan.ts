// Installing is left to Pi's own commands, which know its settings and change only the entry that they are given.
import { resolve } from "node:path";
import type { InstallRequest, Step } from "@x/host-kit";
import { findPiInstallation, isFolder, type PiEntry } from "./find.ts";
import { pi } from "./program.ts";

function entriesFor({ env, cwd, local }: InstallRequest): PiEntry[] {
  return findPiInstallation(env, local ? cwd : undefined).entries;
}

function stepFor({ env, cwd, local }: InstallRequest, verb: "install" | "remove", source: string): Step {
  const args = [verb, ...(local ? ["-l"] : []), source];
  return { ...pi.step(args, env, cwd), data: ["pi", ...args] };
}

/** What makes Pi load the Waymark in `packageDir`. Any other copy in the same settings is removed. */
export function planInstall(request: InstallRequest): Step[] {
  const entries = entriesFor(request);
  const own = entries.find((entry) => isFolder(entry, request.packageDir));
  const others = entries.filter((entry) => entry !== own);
  const removals = others.map(({ source }) => stepFor(request, "remove", source));
  return own ? removals : [stepFor(request, "install", resolve(request.packageDir)), ...removals];
}

/** What takes every copy of Waymark out of those settings. */
export function planUninstall(request: InstallRequest): Step[] {
  return entriesFor(request).map(({ source }) => stepFor(request, "remove", source));
}
