import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { type Env, isInside } from "@x/core";

/** The full path of an installed program. The workspace cannot supply it, even if it is on `PATH`. */
export function findProgram(name: string, env: Env, workspace: string): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .filter((dir) => isAbsolute(dir) && !isInside(workspace, dir));
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return [...folders, "/usr/bin", "/bin"]
    .map((dir) => join(dir, file))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}
