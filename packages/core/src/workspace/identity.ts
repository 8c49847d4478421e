import { existsSync, linkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import { hashOf } from "../hash.ts";
import { newId } from "../ids.ts";
import type { GitLayout } from "./git.ts";

function readId(file: string): string | undefined {
  const id = readIfPresent(file)?.trim();
  return id && /^[a-z0-9-]{8,64}$/.test(id) ? id : undefined;
}

const idFile = (git: GitLayout): string => join(git.commonDir, "waymark-id");
const derivedId = (git: GitLayout): string => `git-${hashOf(`${git.commonDir}\0${statSync(git.commonDir).ino}`, 20)}`;

/** Whether a repository has been given an id, or has state under a derived one. */
export function hasId(git: GitLayout, reposDir: string): boolean {
  return existsSync(idFile(git)) || existsSync(join(reposDir, derivedId(git)));
}

/** The id of a repository, minted on first use, or of a folder outside git. */
export function workspaceId(root: string, git: GitLayout | undefined, reposDir: string): string {
  if (!git) return `dir-${hashOf(root, 20)}`;
  const file = idFile(git);
  const known = readId(file);
  if (known) return known;

  // Where git's folder cannot be written, as in a sandbox, the id is derived from it. If state has gathered
  // under that id by the time we can write, it becomes the lasting one.
  const derived = derivedId(git);
  const id = existsSync(join(reposDir, derived)) ? derived : newId("", 20);
  const draft = `${file}.${newId("", 8)}`;
  try {
    writeFileSync(draft, `${id}\n`);
  } catch {
    return derived;
  }
  try {
    // A link appears whole or not at all, so of several first users exactly one wins.
    linkSync(draft, file);
  } catch {
    if (!existsSync(file)) writeFileSync(file, `${id}\n`);
  } finally {
    rmSync(draft, { force: true });
  }
  return readId(file) ?? derived;
}
