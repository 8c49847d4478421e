// An app may keep captures in a folder of its own. The state lists such folders, so that erasing reaches them.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode } from "../errors.ts";
import { readIfPresent } from "../files/read.ts";
import { writeAtomically } from "../files/write.ts";
import { hashOf } from "../hash.ts";
import { filesIn } from "./stores.ts";

/** The files of a capture: its id, then what the file is. */
export const CAPTURE_FILE = /^([0-9a-z]{10})\.(json|cancel|\d+\.gz|\d+\.raw|json\.\w+\.tmp)$/;
/** One day's list of the commands that ran. */
export const LEDGER_FILE = /^ledger-[\d-]{10}\.jsonl$/;
/** Names the latest run of one command. */
export const LAST_RUN_FILE = /^[0-9a-f]{24}\.last$/;

const listOf = (stateDir: string): string => join(stateDir, "capture-folders");

/** Notes that a state's captures are in `dir`. */
export function noteCaptureFolder(stateDir: string, dir: string): void {
  const path = resolve(dir);
  const note = join(listOf(stateDir), hashOf(path, 24));
  if (readIfPresent(note) !== path) writeAtomically(note, path);
}

/** The folders outside a state that have held its captures. */
export function captureFoldersOf(stateDir: string): string[] {
  return filesIn(listOf(stateDir)).flatMap((name) => readIfPresent(join(listOf(stateDir), name)) || []);
}

/** The names of our files in a folder of captures. It may also hold the app's files, and other tenants' folders. */
export function ownFilesIn(dir: string): string[] {
  const isOurs = (name: string): boolean =>
    name === "fixes.jsonl" || [CAPTURE_FILE, LEDGER_FILE, LAST_RUN_FILE].some((pattern) => pattern.test(name));
  try {
    return readdirSync(dir, { withFileTypes: true }).flatMap((entry) =>
      entry.isFile() && isOurs(entry.name) ? entry.name : [],
    );
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}
