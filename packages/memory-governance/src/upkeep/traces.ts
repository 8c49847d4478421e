import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  escapeRegExp,
  fileLogStorage,
  oneLine,
  openEventLog,
  openSharedFolder,
  PURGED,
  readIfPresent,
} from "@x/core/internal";
import { openManagedFile } from "../projections/managed-file.ts";
import { escapeMarkdown } from "../projections/pages.ts";
import { projectionFiles } from "../projections/refresh.ts";
import { WORKBOOK } from "../projections/workbook.ts";
import type { MemoryEvent } from "../store/events.ts";
import type { Entry } from "../store/store.ts";

// Shorter text turns up by chance, so it is removed only where it is a whole claim.
const MIN_SEARCHED = 8;
const HOLDS_CLAIMS = /(?:^|[\\/])events\.jsonl$|^notes[\\/]/;
const FREE_TEXT = new Set(["claim", "excerpt", "reason", "ref", "command", "exceptions", "words", "commands"]);

export function claimsOf(events: readonly MemoryEvent[]): string[] {
  return events.flatMap((event) =>
    event.type === "created" ? event.content.claim : (event.type === "revised" && event.changes.claim) || [],
  );
}

/** Finds claims in the forms that they take in our files. */
export interface Traces {
  /** Whether a text has their words, perhaps as the start of something else. */
  mentions(text: string): boolean;
  /** Whether it has one whole: "Use pnpm" is not quoted by "Use pnpm 9 on CI". */
  quotes(text: string): boolean;
  redact(text: string): string;
}

export function tracesOf(claims: readonly string[]): Traces {
  const bare = claims.map((claim) => claim.replace(/[.!。]$/, "")).filter((claim) => claim.length >= MIN_SEARCHED);
  const forms = bare.flatMap((text) => [text, oneLine(text), escapeMarkdown(text), JSON.stringify(text).slice(1, -1)]);
  const spellings = [...new Set(forms)];
  const whole = new RegExp(`(?:${spellings.map(escapeRegExp).join("|") || "(?!)"})(?! ?[\\p{L}\\p{N}])`, "gu");
  return {
    mentions: (text) => spellings.some((spelling) => text.includes(spelling)),
    quotes: (text) => text.search(whole) >= 0,
    redact: (text) => text.replace(whole, PURGED),
  };
}

function redacted(value: unknown, traces: Traces, name = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => redacted(item, traces, name));
  if (typeof value === "string" && FREE_TEXT.has(name)) return traces.redact(value);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redacted(item, traces, key)]));
}

/** Replaces events that quote the text with copies that do not. A copy keeps its id, and so its place in the history. */
export function redactQuotes({ ledger, events }: Entry, traces: Traces): void {
  const copies = events
    .map((event) => ({ before: JSON.stringify(event), copy: redacted(event, traces) as MemoryEvent }))
    .filter(({ before, copy }) => before !== JSON.stringify(copy));
  if (copies.length === 0) return;
  ledger.log.append(...copies.map(({ copy }) => copy));
  const originals = new Set(copies.map(({ before }) => before));
  ledger.log.erase((event) => originals.has(JSON.stringify(event)));
}

/** Removes the lines that hold the text from the folder's other logs, and from projections that a refresh left alone. */
export function scrubFolder(dir: string, holds: (line: string) => boolean, scrubsPages: boolean): string[] {
  const names = existsSync(dir) ? (readdirSync(dir, { recursive: true }) as string[]) : [];
  for (const name of names.filter((name) => name.endsWith(".jsonl") && !HOLDS_CLAIMS.test(name))) {
    const storage = fileLogStorage(join(dir, name));
    openEventLog({ storage, format: name, version: Number.POSITIVE_INFINITY }).erase((_, line) => holds(line));
  }
  const drafts = names.filter((name) => /\.md\.(?:\d+|\w+\.tmp)$/.test(name));
  return (scrubsPages ? [...projectionFiles(dir), ...drafts] : []).flatMap((name) => {
    try {
      const file = openManagedFile(join(dir, name));
      const kept = file.text.split("\n").filter((line) => !holds(line));
      file.save(drafts.includes(name) && holds(file.text) ? "" : kept.join("\n"));
      return [];
    } catch {
      return [`${join(dir, name)}, which could not be read or written`];
    }
  });
}

export function workbooksHolding(roots: readonly string[], holds: (text: string) => boolean): string[] {
  const holding = (path: string): boolean => {
    try {
      return holds(readIfPresent(path) ?? "");
    } catch {
      return true;
    }
  };
  return roots.map((root) => join(root, WORKBOOK)).filter(holding);
}

/** Published files that still hold the text: another worktree's, or a decision's. They are git's to change. */
export function sharedFilesHolding(roots: readonly string[], holds: (text: string) => boolean): string[] {
  return roots.flatMap((root) => {
    const files = ["memory", "decisions"].flatMap((section) => openSharedFolder(root, section).read().files);
    return files.filter(({ content }) => holds(content)).map(({ name }) => join(root, name));
  });
}
