// Reading captures as a model asks for them: several at once, by several ranges, and by `last`.
import { escapeRegExp } from "@x/core/internal";
import type { CaptureStore } from "@x/ctx-store";
import type { Agent } from "../../conversation/agent.ts";
import { AS_REGEX, asRegex } from "../patterns.ts";
import { FOR_TOOLS } from "../wording.ts";

/** What is wanted of one capture. */
export interface Reading {
  id: string;
  lines?: string;
  search?: string;
  regex?: boolean;
  context?: number;
  steps?: string[];
  diff?: string;
  wait?: number;
}

const LONGEST_WAIT_SECONDS = 600;

/** The captures in `ID`, `ID:10-20` or `ID, ID:1-3,9-10`. */
export function splitCaptures(text: string): Array<{ id: string; lines?: string }> {
  const parts = text
    .replace(/\bcapture\s+/gi, "")
    .trim()
    .split(/\s*[\s,;]\s*(?=last\b|latest\b|(?=\w*[a-z])\w{4,}\b)/i);
  return parts.map((part) => {
    const [id = "", lines] = part.split(/[:\s]\s*(.+)/);
    return lines ? { id, lines } : { id };
  });
}

/** `last` is this conversation's own latest capture. Only one that has none falls back on the repository's. */
export function ownCapture({ state }: Pick<Agent, "state">, id: string): string {
  return /^(last|latest)$/i.test(id) ? (state.read().lastCapture ?? "last") : id;
}

/** `10,40` is one range, as sed writes it. `1-3,9-10` is two. */
function rangesOf(lines: string): string[] {
  return /^\d+\s*,\s*\d+$/.test(lines) ? [lines] : lines.split(/\s*[,;\n]\s*/).filter(Boolean);
}

async function showLines(store: CaptureStore, id: string, lines: string | undefined): Promise<string> {
  const { renderListing } = await import("@x/ctx-store");
  const texts: string[] = [];
  for (const part of lines ? rangesOf(lines) : [undefined]) {
    const [range, column] = part?.split("@") ?? [];
    texts.push(renderListing(await store.show(id, { range, column: Number(column) || 1 })));
  }
  return texts.join("\n");
}

async function searchLines(
  store: CaptureStore,
  id: string,
  search: string,
  { regex, context }: Reading,
): Promise<string> {
  const { renderListing } = await import("@x/ctx-store");
  const how = { context, limit: 30 };
  const found = await store.search(id, {
    ...how,
    patterns: search.split("\n").filter(Boolean),
    mode: regex ? "regex" : "literal",
  });
  if (found.total > 0 || regex) return renderListing(found);
  const pattern = asRegex(search);
  if (pattern)
    return `${AS_REGEX}\n${renderListing(await store.search(id, { ...how, patterns: [pattern], mode: "regex" }))}`;
  if (!/\w\s+\w/.test(search)) return renderListing(found);
  const ranked = await store.search(id, { patterns: [search], mode: "words", limit: 10 }).catch(() => found);
  return `${ranked.total > 0 ? "No line has that text. Nearest by words:\n" : ""}${renderListing(ranked)}`;
}

async function waitFor(
  store: CaptureStore,
  { id, search, regex, wait = 0 }: Reading,
  signal?: AbortSignal,
): Promise<string> {
  const { renderAnswer } = await import("@x/ctx-store");
  const either = (text: string): string => [escapeRegExp(text), asRegex(text)].filter(Boolean).join("|");
  const until = search && (regex ? search : either(search));
  return renderAnswer(await store.watch(id, { until, timeoutSeconds: Math.min(wait, LONGEST_WAIT_SECONDS), signal }));
}

/** Waits if asked to, and then gives everything else that was asked for. */
export async function readCapture(store: CaptureStore, reading: Reading, signal?: AbortSignal): Promise<string> {
  const { renderDiff, renderTransformed } = await import("@x/ctx-store");
  const { id, lines, search, steps, diff, wait } = reading;
  const wantsPart = Boolean(lines || search || steps || diff);
  const wasRunning = wait && (await store.get(id)).state === "running";
  const parts = [
    wait && (wasRunning || !wantsPart) && (await waitFor(store, reading, signal)),
    diff && renderDiff(await store.diff(diff, id), FOR_TOOLS),
    steps && renderTransformed(await store.transform(id, steps)),
    search && (await searchLines(store, id, search, reading)),
    (lines || !(wantsPart || wait)) && (await showLines(store, id, lines)),
  ];
  return parts.filter(Boolean).join("\n");
}

/** The lines that match in any capture, and the runs whose command or intent does. */
export async function searchEverywhere(
  libraries: Agent["libraries"],
  search: string,
  { regex, context }: Pick<Reading, "regex" | "context">,
): Promise<string> {
  const { renderAllMatches, renderCaptures } = await import("@x/ctx-store");
  const store = await libraries.captures();
  const how = { context, limit: 20 };
  const literal = await store.searchAll({ ...how, patterns: [search], mode: regex ? "regex" : "literal" });
  const pattern = !regex && literal.items.length === 0 && asRegex(search);
  const found = pattern ? await store.searchAll({ ...how, patterns: [pattern], mode: "regex" }) : literal;
  const runs = await store.list({ query: search, limit: 5 });
  const lines = (found.items.length > 0 || runs.items.length === 0) && renderAllMatches(found, FOR_TOOLS);
  const commands =
    runs.items.length > 0 &&
    `Runs whose command, intent or failures share a word with it:\n${renderCaptures(runs, libraries.clock(), FOR_TOOLS)}`;
  return [pattern && AS_REGEX, lines, commands].filter(Boolean).join("\n");
}
