import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import {
  describeError,
  errorCode,
  type GitLayout,
  makePrivateDir,
  readGit,
  WaymarkError,
  type Workspace,
} from "@x/core/internal";

/** The places that hold a workspace's captures. */
export interface Folders {
  /** Every folder that exists and may be read, the home's first. */
  readable(): string[];
  /** Does `write` in the first folder where it works. Throws `storage`, naming each refusal, if there is none. */
  inWritable<T>(write: (dir: string) => T): T;
}

/** A regular file's bytes, or `undefined` if there is none. A link or a pipe in its place is not followed. */
export function readOwnFile(file: string, maxBytes = 16 << 20): Buffer | undefined {
  let fd: number;
  try {
    fd = openSync(file, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  } catch (error) {
    if (["ENOENT", "ELOOP", "ENOTDIR"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
  try {
    const stats = fstatSync(fd);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(fd) : undefined;
  } finally {
    closeSync(fd);
  }
}

/** Whether appending to `file` would write to a regular file of that name, and nowhere else. */
export function isPlainOrAbsent(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? true;
}

/** Saves starting git: an index before version 4 that is in one file spells out every path. */
function mayBeTracked({ dir }: GitLayout): boolean {
  if (!existsSync(join(dir, "index"))) return false;
  const index = readOwnFile(join(dir, "index"), 4 << 20)?.toString("latin1") ?? "";
  const isPlain =
    index.startsWith("DIRC") &&
    index.charCodeAt(7) < 4 &&
    !readdirSync(dir).some((name) => name.startsWith("sharedindex"));
  return !isPlain || /\.waymark(?!\/shared\/|\/config)/i.test(index);
}

/** With `dir`, captures go there alone. Otherwise to the home, or to the worktree when the home cannot be written. */
export function openFolders(workspace: Workspace, dir?: string): Folders {
  const local = join(workspace.root, ".waymark", "local");
  const fallback = join(local, "captures");
  const primary = (): string => dir ?? join(workspace.stateDir, "captures");
  let tracked: { at: number; value: boolean } | undefined;

  /** Anyone who can commit to the repository can put things at this path. */
  function distrust(): string | undefined {
    for (const path of [join(workspace.root, ".waymark"), local, fallback]) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      if (!stats.isDirectory()) return `${path} is a link or a file, not a folder`;
    }
    if (!tracked || Date.now() - tracked.at > 2000) {
      const listed =
        workspace.git &&
        mayBeTracked(workspace.git) &&
        readGit(workspace.root, ["ls-files", "--", ":(icase).waymark/local"]);
      tracked = { at: Date.now(), value: Boolean(listed) };
    }
    return tracked.value ? `${local} is tracked by git` : undefined;
  }

  function prepareFallback(): string {
    let refusal = distrust();
    if (!refusal) {
      makePrivateDir(fallback);
      refusal = distrust();
    }
    if (refusal) throw new WaymarkError("refused", refusal);
    const ignore = join(local, ".gitignore");
    if (!lstatSync(ignore, { throwIfNoEntry: false })) writeFileSync(ignore, "*\n");
    return fallback;
  }

  function preparePrimary(): string {
    if (!existsSync(primary())) makePrivateDir(primary());
    return primary();
  }

  return {
    readable() {
      const home = (dir || workspace.identified) && existsSync(primary()) ? [primary()] : [];
      return !dir && existsSync(fallback) && !distrust() ? [...home, fallback] : home;
    },
    inWritable(write) {
      const refusals: string[] = [];
      for (const prepare of dir ? [preparePrimary] : [preparePrimary, prepareFallback]) {
        try {
          return write(prepare());
        } catch (error) {
          refusals.push(
            errorCode(error) === "ENOSPC" ? "the disk is full" : (describeError(error).split("\n")[0] ?? ""),
          );
        }
      }
      throw new WaymarkError("storage", [...new Set(refusals)].join("; "));
    },
  };
}
