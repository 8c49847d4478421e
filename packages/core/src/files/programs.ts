import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "../agent.ts";

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The folders of PATH. Relative ones are passed over, since they would let a repository supply a program. */
export function pathFolders(env: Env): string[] {
  return (env.PATH ?? env.Path ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
}

/** The full path of a program in `folders`, which are those of PATH by default. */
export function findProgram(name: string, env: Env, folders: readonly string[] = pathFolders(env)): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd", ".bat", ""] : [""];
  const places = isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name));
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isRunnable);
}
