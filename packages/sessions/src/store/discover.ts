import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve, sep } from "node:path";
import { describeError, type Env, errorCode, readIfPresent } from "@x/core";
import { objectOf, stringOf } from "../read/json.ts";

function piSetting(file: string): string {
  try {
    return stringOf(objectOf(JSON.parse(readIfPresent(file) ?? "{}")).sessionDir);
  } catch {
    // Pi reports its own broken settings.
    return "";
  }
}

/** The folders where Pi and Codex keep transcripts, going by their own variables and Pi's `sessionDir` setting. */
export function transcriptDirs(env: Env = process.env): string[] {
  const home = env.HOME || env.USERPROFILE || homedir();
  const expand = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => home);
  const pi = expand(env.PI_CODING_AGENT_DIR || join(home, ".pi", "agent"));
  const codex = env.CODEX_HOME || join(home, ".codex");
  const moved = [env.PI_CODING_AGENT_SESSION_DIR, piSetting(join(pi, "settings.json"))].flatMap((dir) =>
    dir ? expand(dir) : [],
  );
  const dirs = [join(pi, "sessions"), ...moved, join(codex, "sessions"), join(codex, "archived_sessions")];
  return [...new Set(dirs.map((dir) => (isAbsolute(dir) ? dir : resolve(dir))))];
}

/** Every `.jsonl` file up to four folders below these. What cannot be listed is added to `problems`. */
export function findTranscripts(dirs: readonly string[], problems: string[]): Set<string> {
  const files = new Set<string>();
  const visit = (dir: string, depth: number): void => {
    try {
      for (const entry of readdirSync(dir, { withFileTypes: true })) {
        const path = dir + sep + entry.name;
        if (entry.name.endsWith(".jsonl")) files.add(path);
        else if (/\.jsonl\.(zst|gz)$/.test(entry.name)) problems.push(`${path} is compressed, and was not read.`);
        else if (depth < 4 && (entry.isDirectory() || entry.isSymbolicLink())) visit(path, depth + 1);
      }
    } catch (error) {
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "ENOTDIR") problems.push(describeError(error));
    }
  };
  for (const dir of dirs) visit(resolve(dir), 0);
  return files;
}

/** A file's size, and a value that changes whenever the file does. */
export function stampOf(file: string): { size: number; stamp: string } {
  const { size, mtimeMs } = statSync(file);
  return { size, stamp: `${size}:${mtimeMs}` };
}
