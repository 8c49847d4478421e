// Every store and cache that Waymark keeps. Erasing, backup and sync all go by this list, so a new store is one entry.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../errors.ts";
import { escapeRegExp } from "../text/escape.ts";

/** How erased text is taken out of a store. */
export type Erasing =
  /** Memory's logs, which memory erases itself. In a copy, such as a backup, the record's lines are dropped. */
  | "records"
  /** Memory's Markdown files, which memory redraws itself. In a copy, the lines that hold the text are dropped. */
  | "projections"
  /** A log whose order plays no part. A redacted copy of the event is appended, and the original is blanked. */
  | "replace-events"
  /** JSON lines whose order matters. Each is redacted where it stands. */
  | "redact-lines"
  /** A line that holds the text is blanked. */
  | "blank-lines"
  /** A file that holds the text is deleted. */
  | "delete-file"
  /** A capture that holds the text is deleted, with all its files. */
  | "delete-capture"
  /** It is always deleted, since the text cannot be found in it. */
  | "delete-all"
  /** Each file inside the backup is erased as its own store says. */
  | "backups"
  /** A person wrote it, so it is only named. */
  | "report"
  /** It holds no text of users. */
  | "none";

/** A repository's state folder, or Waymark's home. */
export type Base = "state" | "home";

/** One kind of file. */
export interface Store {
  /** From its base. `*` is any part of a name, and `**` any part of a path. */
  path: string;
  in: Base | "both";
  erase: Erasing;
  /** It is in a backup. Of the home's stores only global memory is, on request. */
  backup?: true;
  /** It is an event log that is replicated. */
  sync?: true;
}

/** A file belongs to the first store that it matches. */
export const STORES: readonly Store[] = [
  // What lies beside any file or log: drafts, lines that were set aside, and marks.
  { path: "**.tmp", in: "both", erase: "delete-file" },
  { path: "**.cache", in: "both", erase: "delete-file" },
  { path: "**.damaged", in: "both", erase: "blank-lines" },
  { path: "**.erased", in: "both", erase: "none" },
  { path: "**.expired", in: "state", erase: "none" },

  { path: "memory/events.jsonl", in: "both", erase: "records", backup: true, sync: true },
  { path: "memory/notes/*.jsonl", in: "state", erase: "records", backup: true, sync: true },
  { path: "memory/**.md", in: "both", erase: "projections", backup: true },
  { path: "memory/raw/*.jsonl", in: "state", erase: "blank-lines", backup: true },
  { path: "memory/transcripts/*.jsonl", in: "state", erase: "redact-lines", backup: true },
  { path: "memory/consolidated.jsonl", in: "state", erase: "none", backup: true },
  { path: "memory/uses.jsonl", in: "state", erase: "none", backup: true },
  { path: "memory/import-offered", in: "state", erase: "none", backup: true },
  { path: "memory/cache/**", in: "both", erase: "none" },
  { path: "decisions/events.jsonl", in: "state", erase: "replace-events", backup: true, sync: true },
  { path: "notebooks/*.jsonl", in: "state", erase: "replace-events", backup: true, sync: true },
  { path: "handoffs/*.jsonl", in: "state", erase: "replace-events", backup: true, sync: true },
  { path: "loops/*.jsonl", in: "state", erase: "replace-events", sync: true },
  { path: "fixes.jsonl", in: "state", erase: "redact-lines", backup: true },
  { path: "captures/**", in: "state", erase: "delete-capture" },
  { path: "capture-folders/*", in: "state", erase: "none" },
  { path: "trust.jsonl", in: "state", erase: "none", backup: true },
  { path: "config.json", in: "both", erase: "report", backup: true },
  { path: "places.jsonl", in: "state", erase: "none" },
  { path: "adopted", in: "state", erase: "none" },
  { path: "project", in: "state", erase: "none" },

  { path: "learning.jsonl", in: "home", erase: "none" },
  { path: "conversations/*", in: "home", erase: "redact-lines" },
  { path: "backups/*.waymark.gz", in: "home", erase: "backups" },
  { path: "cache/sessions-**", in: "home", erase: "delete-all" },
  { path: "cache/**", in: "both", erase: "delete-file" },
  { path: "images/*", in: "home", erase: "none" },
  { path: "folders/*", in: "home", erase: "none" },
  { path: "plugins/**", in: "home", erase: "none" },
  { path: "owner", in: "home", erase: "none" },
  { path: "user-erased", in: "home", erase: "none" },
];

/** What a file counts as if no store matches: it is never left out of a backup, and never changed. */
export const UNKNOWN: Store = { path: "**", in: "both", erase: "report", backup: true };

/** Other states and other homes, which lie inside the home. */
const NESTED = ["repos", "tenants"];

const patterns = new Map<Store, RegExp>();

function patternOf(store: Store): RegExp {
  if (!patterns.has(store)) {
    const source = escapeRegExp(store.path).replaceAll("\\*\\*", ".*").replaceAll("\\*", "[^/]*");
    patterns.set(store, new RegExp(`^${source}$`));
  }
  return patterns.get(store) as RegExp;
}

export const storesIn = (base: Base): Store[] => STORES.filter((store) => store.in === base || store.in === "both");

/** The store of a file, by its path from `base`. */
export function storeOf(path: string, base: Base): Store {
  return storesIn(base).find((store) => patternOf(store).test(path)) ?? UNKNOWN;
}

/** The regular files below `folder` in a state or a home, as paths from `dir`. No link is followed. */
export function filesIn(dir: string, folder = ""): string[] {
  try {
    return readdirSync(join(dir, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isDirectory()) return NESTED.includes(path) ? [] : filesIn(dir, path);
      return entry.isFile() ? [path] : [];
    });
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}
