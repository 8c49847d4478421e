// What an erasure leaves of each line of a file.
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { type Line, linesOf, parseLine } from "../log/lines.ts";
import { fileLogStorage } from "../log/storage.ts";
import type { Passages } from "./passages.ts";
import type { Store } from "./stores.ts";

/** What is to be erased. */
export interface Erasure {
  /** Records, notes and decisions whose own lines go. Their tombstones stay. */
  ids: readonly string[];
  /** Text that goes wherever it is quoted. */
  passages: Passages;
}

/** Fields that give a line its place, and must stay even if they have a passage's words. */
const STRUCTURE = new Set(["id", "type", "at", "parents", "page", "task", "worktree", "cwd"]);
const TOMBSTONES = ["purged", "forgotten"];

function redacted(event: object, passages: Passages): string {
  return JSON.stringify(event, (key, value) => {
    if (typeof value !== "string" || STRUCTURE.has(key)) return value;
    const isPageName = key === "name" && !value.includes(" ");
    return isPageName ? value : passages.redact(value);
  });
}

/** The line itself, a redacted copy of it, or "" if it must go. */
function remainderOf(line: string, store: Store, { ids, passages }: Erasure): string {
  const isNamed = ids.some((id) => line.includes(`"${id}"`));
  const holdsText = passages.holds(line);
  if (!isNamed && !holdsText) return line;
  const event = parseLine(line);
  if (!event || store.erase === "blank-lines") return "";
  const owner = event.record ?? event.decision ?? event.id;
  if (ids.includes(owner as string) && !TOMBSTONES.includes(event.type as string)) return "";
  // Another record that has the same words in its own claim stays, and the person is told of it.
  const { claim = event.text } = (event.content ?? event.changes ?? {}) as { claim?: unknown };
  const isOwnClaim = store.erase === "records" && typeof claim === "string" && passages.holds(claim);
  return holdsText && !isOwnClaim ? redacted(event, passages) : line;
}

type Edit = Line & { remainder: string };

function editsOf(bytes: Buffer, store: Store, erasure: Erasure): Edit[] {
  const lines = linesOf(bytes).map((line) => ({ ...line, remainder: remainderOf(line.text, store, erasure) }));
  return lines.filter(({ text, remainder }) => remainder !== text);
}

/** The content of a file that nobody appends to, such as one in a backup, after an erasure. */
export function erasedContent(bytes: Buffer, store: Store, erasure: Erasure): Buffer {
  const parts: Buffer[] = [];
  let done = 0;
  for (const { start, end, remainder } of editsOf(bytes, store, erasure)) {
    parts.push(bytes.subarray(done, start), Buffer.from(remainder));
    done = end + Number(remainder === "");
  }
  return Buffer.concat([...parts, bytes.subarray(done)]);
}

function overwrite(file: string, edits: readonly Edit[]): void {
  const fd = openSync(file, "r+");
  try {
    for (const { start, end, remainder } of edits) {
      const line = Buffer.alloc(end - start, " ");
      if (Buffer.byteLength(remainder) <= line.length) line.write(remainder);
      writeSync(fd, line, 0, line.length, start);
    }
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Erases from a file without moving a line, since others may be appending to it. Says whether it changed. */
export function eraseLines(file: string, store: Store, erasure: Erasure): boolean {
  const log = fileLogStorage(file);
  const edits = editsOf(log.read(), store, erasure);
  if (edits.length === 0) return false;
  if (!store.sync) {
    overwrite(file, edits);
    return true;
  }
  // Replicas learn of new lines and of blanked ones, but not of changes.
  const copies = edits.flatMap(({ remainder }) => remainder || []);
  if (copies.length > 0) log.append(`\n${copies.join("\n")}\n`);
  log.blank(edits.map(({ start, end }) => [start, end]));
  return true;
}
