import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { WaymarkError } from "../errors.ts";

/**
 * A file or folder that a library needs at run time: below `assets` if that is given, and otherwise in the `assets`
 * folder beside the one that holds the library's code. A CommonJS bundle has no `moduleUrl`.
 */
export function findAsset(
  name: string,
  { assets, moduleUrl }: { assets?: string | undefined; moduleUrl: string | undefined },
): string {
  const folder = assets ?? (moduleUrl && fileURLToPath(new URL("../assets", moduleUrl)));
  if (folder && existsSync(join(folder, name))) return join(folder, name);
  throw new WaymarkError("unavailable", `Waymark's asset ${name} is missing${folder ? ` from ${folder}` : ""}.`, {
    hint: "In a bundled program, copy the package's dist/assets, and give that folder as the `assets` option.",
  });
}
