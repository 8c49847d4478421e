import { readdirSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { HOSTS } from "@x/core/hosts";
import { describeError, type Env, errorCode } from "@x/core/internal";

/** The folders where the hosts keep transcripts, going by their own variables and settings. */
export function transcriptDirs(env: Env = process.env): string[] {
  return [...new Set(HOSTS.flatMap((host) => host.transcriptDirs(env)))];
}

/** Claude Code nests the agents of a workflow in folders below `PROJECT/SESSION/subagents`, beside a journal. */
const MAX_DEPTH = 5;

/** Every `.jsonl` file below these that may be a transcript. What cannot be listed is added to `problems`. */
export function findTranscripts(dirs: readonly string[], problems: string[]): Set<string> {
  const files = new Set<string>();
  const visit = (dir: string, depth: number): void => {
    try {
      for (const entry of readdirSync(dir, { withFileTypes: true })) {
        const path = dir + sep + entry.name;
        if (entry.name === "journal.jsonl") continue;
        if (entry.name.endsWith(".jsonl")) files.add(path);
        else if (/\.jsonl\.(zst|gz)$/.test(entry.name)) problems.push(`${path} is compressed, and was not read.`);
        else if (depth < MAX_DEPTH && (entry.isDirectory() || entry.isSymbolicLink())) visit(path, depth + 1);
      }
    } catch (error) {
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "ENOTDIR") problems.push(describeError(error));
    }
  };
  for (const dir of dirs) visit(resolve(dir), 0);
  return files;
}

/** A file's size, the time of its last change in milliseconds, and a value that changes whenever the file does. */
export function stampOf(file: string): { size: number; changedAt: number; stamp: string } {
  const { size, mtimeMs } = statSync(file);
  return { size, changedAt: mtimeMs, stamp: `${size}:${mtimeMs}` };
}
