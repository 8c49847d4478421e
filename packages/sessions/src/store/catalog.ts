import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { describeError, isInside, openWorkspace, readIfPresent, type Workspace } from "@x/core/internal";
import { objectOf } from "../read/json.ts";
import { readHeader } from "../read/scan.ts";
import { withSource } from "../read/source.ts";
import { notATranscript } from "../read/transcript.ts";
import type { TranscriptInfo } from "../turn.ts";
import type { Cache } from "./cache.ts";
import { cacheKey } from "./indexer.ts";

interface Entry {
  info: TranscriptInfo;
  /** The repository that it was seen to belong to, which still holds after a rename or a worktree's removal. */
  repository?: string;
}

/** Every transcript's first line, kept so that other repositories' files need not be opened again. */
export interface Catalog {
  /** The conversations among `files`, oldest first. Without `everywhere`, only this repository's. */
  select(files: ReadonlySet<string>, everywhere: boolean, problems: string[]): TranscriptInfo[];
  /** Reads a changed file's first line again. */
  recheck(file: string): TranscriptInfo | undefined;
}

const NAME = "catalog.json";

function loadEntries(cache: Cache): Map<string, Entry> {
  try {
    const entries: Entry[] = JSON.parse(readIfPresent(join(cache.dir, NAME)) ?? "[]");
    const whole = ({ info }: Entry): boolean =>
      ["id", "host", "file", "cwd", "startedAt"].every((key) => typeof objectOf(info)[key] === "string");
    return new Map(entries.filter(whole).map((entry) => [entry.info.file, entry]));
  } catch {
    return new Map();
  }
}

function ranIn(workspace: Workspace, cwd: string): boolean {
  const { root, git, home } = workspace;
  if (!isAbsolute(cwd)) return false;
  try {
    const other = openWorkspace({ cwd, home });
    return git ? other.git?.commonDir === git.commonDir : isInside(root, other.cwd);
  } catch {
    const main = git && basename(git.commonDir) === ".git" ? dirname(git.commonDir) : root;
    return isInside(root, cwd) || isInside(main, cwd);
  }
}

export function openCatalog(cache: Cache, workspace: Workspace): Catalog {
  const entries = loadEntries(cache);
  const ours = new Map<string, boolean>();
  let changed = false;

  function recheck(file: string): TranscriptInfo | undefined {
    const info = withSource(file, (source) => readHeader(source, file));
    if (JSON.stringify(info) === JSON.stringify(entries.get(file)?.info)) return info;
    if (info) entries.set(file, { info });
    else entries.delete(file);
    changed = true;
    return info;
  }

  function belongs(entry: Entry, id: string | undefined): boolean {
    if (id && entry.repository === id) return true;
    const here = ours.get(entry.info.cwd) ?? ranIn(workspace, entry.info.cwd);
    ours.set(entry.info.cwd, here);
    if (here && id && !entry.repository) [entry.repository, changed] = [id, true];
    return here;
  }

  return {
    recheck,
    select(files, everywhere, problems) {
      for (const file of files) {
        try {
          if (!entries.has(file) && !recheck(file) && everywhere) problems.push(notATranscript(file));
        } catch (error) {
          problems.push(describeError(error));
        }
      }
      const gone = [...entries.keys()].filter((file) => !files.has(file) && !existsSync(file));
      for (const file of gone) entries.delete(file);
      if (gone.length > 0) cache.remove(new Set(gone.map(cacheKey)));
      const id = workspace.git && workspace.identified ? workspace.id : undefined;
      const selected = [...entries.values()]
        .filter(
          (entry) => files.has(entry.info.file) && entry.info.driver !== "host" && (everywhere || belongs(entry, id)),
        )
        .map((entry) => entry.info);
      if (changed || gone.length > 0) cache.write(NAME, JSON.stringify([...entries.values()]));
      changed = false;
      return selected.sort((a, b) => (a.startedAt < b.startedAt ? -1 : Number(a.startedAt > b.startedAt)));
    },
  };
}
