// Takes erased text out of every store in the list.
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Backup, encodeBackup, readBackup } from "../backup/backup.ts";
import { errorCode } from "../errors.ts";
import { confine } from "../files/confine.ts";
import { writeDurably } from "../files/durable.ts";
import { flushName } from "../files/flush.ts";
import { readIfPresent } from "../files/read.ts";
import { ADOPTED_FILE, stateDirOf, stateIds } from "../workspace/ids.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { captureFoldersOf, ownFilesIn } from "./capture-folders.ts";
import { type Erasure, erasedContent, eraseLines } from "./erase-lines.ts";
import { passagesFrom } from "./passages.ts";
import { type Base, filesIn, type Store, storeOf } from "./stores.ts";

/** Options of `eraseEverywhere`. */
export interface EraseOptions extends Erasure {
  /** It held in every repository, so all their states are gone through. */
  isGlobal?: boolean;
  /** Leaves the passages in what people and agents wrote, and takes them only from caches and captures. */
  sparesLasting?: boolean;
}

/** What an erasure did. */
export interface Erased {
  /** The files that were changed or deleted. */
  files: string[];
  /** The files that may still hold the text, since they are a person's own or could not be changed. */
  remaining: string[];
}

/** A state or a home to go through. Nothing opens a copy, so what a library would erase itself is erased here. */
interface Folder {
  dir: string;
  base: Base;
  isCopy?: boolean;
  isInWorktree?: boolean;
}

const EDITED_BY_LINE = ["records", "projections", "replace-events", "redact-lines", "blank-lines"];
/** A passage can lie across two segments of a capture, and is never longer than this. */
const OVERLAP = 8192;

function erasureFor(store: Store, options: EraseOptions): Erasure {
  const isSpared = options.sparesLasting && store.backup;
  return isSpared ? { ids: options.ids, passages: passagesFrom([]) } : options;
}

function remove(file: string): true {
  rmSync(file, { force: true });
  flushName(file);
  return true;
}

/** A copy of a backup without the erased text. */
export function erasedBackup(backup: Backup, options: EraseOptions): Backup {
  const erase = (files: Backup["files"], prefix: string): Backup["files"] =>
    files.map(({ path, content }) => {
      const store = storeOf(prefix + path, "state");
      const isEdited = EDITED_BY_LINE.includes(store.erase);
      return { path, content: isEdited ? erasedContent(content, store, erasureFor(store, options)) : content };
    });
  return { ...backup, files: erase(backup.files, ""), global: backup.global && erase(backup.global, "memory/") };
}

function eraseFromBackup(file: string, options: EraseOptions): boolean {
  const backup = readBackup(file);
  const after = encodeBackup(erasedBackup(backup, options));
  if (after.equals(encodeBackup(backup))) return false;
  writeDurably(file, after);
  return true;
}

/** Of these files in `dir`, those of the captures whose record or output holds a passage. */
function capturesHolding(dir: string, files: string[], { passages }: Erasure): string[] {
  if (passages.fingerprints.length === 0) return [];
  const { gunzipSync } = process.getBuiltinModule("node:zlib");
  const idOf = (name: string): string => name.split(".")[0] ?? "";
  const names = files.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const holding = new Set<string>();
  let last = { id: "", tail: "" };
  for (const name of names) {
    const id = idOf(name);
    if (holding.has(id)) continue;
    try {
      const bytes = readFileSync(join(dir, name));
      const text = (last.id === id ? last.tail : "") + (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
      if (passages.holds(text)) holding.add(id);
      last = { id, tail: text.slice(-OVERLAP) };
    } catch {
      // It was pruned meanwhile, or is damaged, which `doctor` reports.
    }
  }
  return names.filter((name) => holding.has(idOf(name))).map((name) => join(dir, name));
}

function eraseFile(
  file: string,
  store: Store,
  { isCopy }: Folder,
  options: EraseOptions,
): "erased" | "remains" | undefined {
  const erasure = erasureFor(store, options);
  const hasText = erasure.passages.fingerprints.length > 0;
  const holds = (): boolean => erasure.passages.holds(readFileSync(file, "utf8"));
  const erasedIf = (changed: boolean): "erased" | undefined => (changed ? "erased" : undefined);
  switch (store.erase) {
    case "records":
    case "projections":
      return isCopy ? erasedIf(eraseLines(file, store, erasure)) : undefined;
    case "replace-events":
    case "redact-lines":
    case "blank-lines":
      return erasedIf(eraseLines(file, store, erasure));
    case "delete-file":
      return erasedIf(hasText && holds() && remove(file));
    case "delete-all":
      return erasedIf(hasText && remove(file));
    case "backups":
      return erasedIf(eraseFromBackup(file, options));
    case "report":
      return holds() ? "remains" : undefined;
    // A capture has several files, so its folder is done as a whole.
    case "delete-capture":
    case "none":
      return undefined;
  }
}

/** The states that can hold the text, by id: this one and those that it took in, or all of them. */
function statesOf(workspace: Workspace, isGlobal = false): Map<string, Folder> {
  const own = workspace.identified ? workspace.id : undefined;
  const ids = stateIds(workspace.home);
  const adopterOf = (id: string): string | undefined =>
    readIfPresent(join(stateDirOf(workspace.home, id), ADOPTED_FILE))?.trim();
  const related = new Set(isGlobal ? ids : ids.filter((id) => id === own));
  // A set's loop also visits what is added to it, so a chain of adoptions is followed.
  for (const adopter of isGlobal ? [] : related) {
    for (const id of ids) if (adopterOf(id) === adopter) related.add(id);
  }
  const folderOf = (id: string): Folder => ({
    dir: stateDirOf(workspace.home, id),
    base: "state",
    isCopy: id !== own && adopterOf(id) !== undefined,
  });
  return new Map([...related].map((id) => [id, folderOf(id)]));
}

/** Where captures and fixes go when the home cannot be written. A repository could have put a link there. */
function sandboxFolder({ root }: Workspace): Folder[] {
  const dir = join(root, ".waymark", "local");
  try {
    return confine(root, join(dir, "captures")) === join(dir, "captures")
      ? [{ dir, base: "state", isInWorktree: true }]
      : [];
  } catch {
    return [];
  }
}

/** Erases from every store of the workspace and of its home. A file that fails does not stop the rest. */
export function eraseEverywhere(workspace: Workspace, options: EraseOptions): Erased {
  const states = statesOf(workspace, options.isGlobal);
  const folders: Folder[] = [...states.values(), ...sandboxFolder(workspace), { dir: workspace.home, base: "home" }];
  const isOurBackup = (path: string): boolean =>
    options.isGlobal || [...states.keys()].some((id) => basename(path).startsWith(`${id}-`));
  const erased: Erased = { files: [], remaining: [] };

  function attempt(file: string, erase: () => string | undefined): void {
    try {
      const outcome = erase();
      if (outcome) (outcome === "erased" ? erased.files : erased.remaining).push(file);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") erased.remaining.push(file);
    }
  }

  function removeCaptures(dir: string, files: string[]): void {
    for (const file of capturesHolding(dir, files, options)) attempt(file, () => remove(file) && "erased");
  }

  function eraseInAppFolder(dir: string, folder: Folder): void {
    const fixes = join(dir, "fixes.jsonl");
    attempt(fixes, () => eraseFile(fixes, storeOf("fixes.jsonl", "state"), folder, options));
    removeCaptures(dir, ownFilesIn(dir));
  }

  for (const folder of folders) {
    for (const path of filesIn(folder.dir)) {
      const store = storeOf(path, folder.base);
      if (store.erase === "backups" && !isOurBackup(path)) continue;
      const file = join(folder.dir, path);
      attempt(file, () => eraseFile(file, store, folder, options));
    }
    if (folder.base === "home") continue;
    const captures = join(folder.dir, "captures");
    removeCaptures(captures, filesIn(captures));
    // What lies in the worktree may have come with the repository, so it is not trusted with a path.
    for (const dir of folder.isInWorktree ? [] : captureFoldersOf(folder.dir)) {
      attempt(dir, () => void eraseInAppFolder(dir, folder));
    }
  }
  return erased;
}
