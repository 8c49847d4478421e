import { WaymarkError } from "@x/core";

/** A named text that belongs to one task. */
export interface Page {
  name: string;
  text: string;
  /** ISO time of the last write. */
  at: string;
  /** The page whose text this was, until a merge met a later change that was made without seeing it. */
  beside?: string;
}

/** What a task is about, and who said so. */
export interface Topic {
  name: string;
  by: "human" | "agent";
}

export type Change =
  /** With `added`, the page grows by those lines, and `text` is only how its writer saw the whole. */
  | { type: "written"; page: string; text: string; added?: string; beside?: string }
  | { type: "discarded"; page: string }
  | { type: "topic"; topic: Topic | null };

/** One stored change to a notebook. It is plain JSON. */
export type NotebookEntry = Change & { v: 1; at: string };

/** Where a notebook lives. A host that keeps its own history implements these two calls. */
export interface NotebookStorage {
  append(entry: NotebookEntry): void;
  /** Everything appended so far, oldest first. Values that are not entries are skipped. */
  read(): readonly unknown[];
  /** When its earlier entries were deleted for lack of use, as ISO time. */
  expiredAt?(): string | undefined;
}

/** A notebook that lasts as long as the object does. */
export function memoryNotebookStorage(): NotebookStorage {
  const entries: NotebookEntry[] = [];
  return { append: (entry) => void entries.push(entry), read: () => entries };
}

export function isEntry(value: unknown): value is NotebookEntry {
  const { v, at, type, page, text, topic } = (value ?? {}) as Record<string, unknown>;
  if (typeof v === "number" && v > 1) {
    throw new WaymarkError("newer-format", `This notebook has format ${v}, and this release reads up to 1.`, {
      hint: "Upgrade Waymark. The notebook was left as it is.",
    });
  }
  if (v !== 1 || typeof at !== "string") return false;
  if (type === "topic") return topic === null || typeof (topic as Topic | undefined)?.name === "string";
  return typeof page === "string" && (type === "discarded" || (type === "written" && typeof text === "string"));
}

export function withLines(text: string | undefined, added: string): string {
  return text ? `${text.replace(/\n$/, "")}\n${added}` : added;
}

export function foldEntries(entries: readonly unknown[]): { pages: Map<string, Page>; topic: Topic | undefined } {
  const pages = new Map<string, Page>();
  let topic: Topic | undefined;
  for (const entry of entries.filter(isEntry)) {
    if (entry.type === "written") {
      const text = typeof entry.added === "string" ? withLines(pages.get(entry.page)?.text, entry.added) : entry.text;
      pages.set(entry.page, { name: entry.page, text, at: entry.at, ...(entry.beside && { beside: entry.beside }) });
    } else if (entry.type === "discarded") pages.delete(entry.page);
    else topic = entry.topic ?? undefined;
  }
  return { pages, topic };
}
