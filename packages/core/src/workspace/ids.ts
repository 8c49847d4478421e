// Where a state's id is kept, and where an id's state is.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import type { GitLayout } from "./git.ts";

/** Left in a state that another has taken in. It holds the other's id. */
export const ADOPTED_FILE = "adopted";

export const idFile = (git: GitLayout): string => join(git.commonDir, "waymark-id");
export const stateDirOf = (home: string, id: string): string => join(home, "repos", id);

export function readId(file: string): string | undefined {
  const id = readIfPresent(file)?.trim();
  return id && /^[a-z0-9-]{8,64}$/.test(id) ? id : undefined;
}

/** The ids of all the states in a home. */
export function stateIds(home: string): string[] {
  const repos = join(home, "repos");
  return existsSync(repos) ? readdirSync(repos).sort() : [];
}
