import { existsSync, rmSync } from "node:fs";

/** One change to a host's set-up, which can be shown before it is made. */
export interface Step {
  text: string;
  /** What `--json` gives for it, if not its text. */
  data?: unknown;
  run(): unknown;
}

/** A step for each of these folders that exists. */
export function deleteSteps(dirs: readonly string[]): Step[] {
  return dirs
    .filter(existsSync)
    .map((dir) => ({ text: `delete ${dir}`, run: () => rmSync(dir, { recursive: true, force: true }) }));
}
