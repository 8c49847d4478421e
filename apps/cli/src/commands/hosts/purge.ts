import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Env, formatBytes, plural, resolveHome } from "@x/core/internal";

/** By name, since the home may be a folder that holds other things too. */
const STORES = {
  repos: "every repository's memory, decisions, notebooks, captures and settings",
  memory: "global memory",
  conversations: "what conversations were told",
  cache: "indexes",
};

/** The steps that delete what Waymark has stored in its home. */
export function planPurge(env: Env): Array<{ text: string; run(): void }> {
  return Object.entries(STORES).flatMap(([name, what]) => {
    const dir = join(resolveHome(env), name);
    if (!existsSync(dir)) return [];
    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const bytes = files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0);
    const text = `delete ${dir}: ${what} (${plural(files.length, "file")}, ${formatBytes(bytes)})`;
    return [{ text, run: () => rmSync(dir, { recursive: true, force: true }) }];
  });
}
