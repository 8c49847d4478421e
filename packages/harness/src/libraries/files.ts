// Where the agent's files are. If they are on another machine, what lies here at the same path says nothing about them.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { hashOf, openWorkspace, resolveHome, type Workspace } from "@x/core/internal";
import type { HarnessOptions } from "../options.ts";

export const filesAreElsewhere = ({ files, executor }: HarnessOptions): boolean =>
  files ? files === "elsewhere" : executor !== undefined;

/** The same place, with its state under another id. */
export function withStateId(
  { cwd, root, home, git }: Omit<Workspace, "id" | "identified" | "stateDir">,
  id: string,
): Workspace {
  return { cwd, root, home, git, id, identified: true, stateDir: join(home, "repos", id) };
}

/** Opens the harness's folder with `home`. A folder that is elsewhere need not exist here, and then goes by its path. */
export function openFolder(options: HarnessOptions, home = options.home): Workspace {
  const { cwd, env } = options;
  if (!cwd || !filesAreElsewhere(options) || existsSync(cwd)) return openWorkspace({ cwd, home, env });
  const root = resolve(cwd);
  const place = { cwd: root, root, git: undefined, home: home ? resolve(home) : resolveHome(env) };
  return withStateId(place, `remote-${hashOf(root, 20)}`);
}
