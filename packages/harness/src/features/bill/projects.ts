// What is on disk today of the folders where conversations ran.
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Env, openWorkspace } from "@x/core";
import { findHost } from "@x/core/hosts";
import type { TranscriptInfo } from "@x/sessions";

/** The repository that a folder is in, so that its worktrees and subfolders are one project. */
export function projectOf(cwd: string): string {
  try {
    const { git, root } = openWorkspace({ cwd });
    return git && basename(git.commonDir) === ".git" ? dirname(git.commonDir) : root;
  } catch {
    return cwd;
  }
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    return 0;
  }
}

/** The instruction files that a host sends with every request: the user's own, and the project's. */
export function instructionFiles(
  { host }: Pick<TranscriptInfo, "host">,
  project: string,
  env: Env,
): Array<{ file: string; tokens: number }> {
  const home = findHost(host)?.home(env);
  if (!home) return [];
  // Each host takes the first of these that a folder has.
  const names = { claude: ["CLAUDE.md", "AGENTS.md"], pi: ["AGENTS.md", "CLAUDE.md"] }[host as string] ?? ["AGENTS.md"];
  return [home, project].flatMap((folder) => {
    const file = names.map((name) => join(folder, name)).find(sizeOf);
    return file ? [{ file, tokens: Math.round(sizeOf(file) / 4) }] : [];
  });
}
