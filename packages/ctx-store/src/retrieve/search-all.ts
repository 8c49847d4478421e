import { type Bounded, byteLength, clip, type HintOptions, oneLine, plural, WaymarkError } from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { type CaptureHint, withHint } from "../hints.ts";
import type { OpenStore } from "../open-store.ts";
import { allEntries, recordsOf } from "../store/catalogue.ts";
import type { Stored } from "../store/record.ts";
import { costOf, renderListing } from "./listing.ts";
import { type Hit, type Matches, roomFor, type SearchOptions, searchLines } from "./search.ts";

/** Options of `searchAll`. `limit` counts matching lines, over all captures. */
export interface SearchAllOptions extends SearchOptions {
  /** Only the captures that were made for this reader. */
  reader?: string;
  since?: Date;
}

/** The first matches in one capture, of `total`. */
export interface CaptureMatches {
  capture: Capture;
  hits: Hit[];
  total: number;
}

/** The captures that match, newest first. `omitted` counts those that match and did not fit. */
export interface AllMatches extends Bounded<CaptureMatches> {
  searched: number;
  /** Captures that are damaged, or lie past the limit on how much is read. They may match too. */
  unsearched: number;
}

const HITS_EACH = 5;
const MAX_READ_BYTES = 256 << 20;
const HEADING_BYTES = 130;

/** Finds lines in every capture of the repository. */
export async function searchAll({ folders }: OpenStore, options: SearchAllOptions): Promise<AllMatches> {
  const { reader, since, limit = 50 } = options;
  if (options.patterns.length === 0 || options.patterns.includes("")) {
    throw new WaymarkError("usage", "There is nothing to search for.");
  }
  const search = options.mode === "words" ? (await import("./ranked.ts")).searchWords : searchLines;
  const isUnbounded = limit === Number.POSITIVE_INFINITY;
  const result: AllMatches = { items: [], omitted: 0, searched: 0, unsearched: 0 };
  const left = { hits: limit, room: roomFor(options), bytes: isUnbounded ? limit : MAX_READ_BYTES };

  function matchesIn(stored: Stored): Matches | undefined {
    if (stored.capture.bytes > left.bytes) return undefined;
    left.bytes -= stored.capture.bytes;
    try {
      return search(stored, { ...options, limit: isUnbounded ? limit : Math.max(1, Math.min(HITS_EACH, left.hits)) });
    } catch (error) {
      if (error instanceof WaymarkError && error.code === "corrupt") return undefined;
      throw error;
    }
  }

  const entries = allEntries(folders).filter(({ changed }) => !since || changed >= since.getTime());
  for (const stored of recordsOf(entries)) {
    const { capture } = stored;
    if (reader !== undefined && capture.context !== reader) continue;
    const found = matchesIn(stored);
    result[found ? "searched" : "unsearched"]++;
    if (!found?.total) continue;
    left.room -= found.items.reduce((all, hit) => all + costOf(hit), HEADING_BYTES);
    if (result.items.length > 0 && (left.room < 0 || left.hits <= 0)) result.omitted++;
    else result.items.push({ capture, hits: found.items, total: found.total });
    left.hits -= found.total - found.omitted;
  }
  return result;
}

/** Each capture's matches under its id and command. */
export function renderAllMatches(found: AllMatches, { wordHint }: HintOptions<CaptureHint> = {}): string {
  const rows = found.items.flatMap(({ capture, hits, total }) => {
    const shown = hits.filter((hit) => !hit.context).length;
    const count = `${shown < total ? `${shown} of ` : ""}${plural(total, "match", "matches")}`;
    const command = clip(oneLine(capture.command), HEADING_BYTES - 30 - byteLength(count));
    return [
      `capture ${capture.id} · ${command} · ${count}`,
      renderListing({ id: capture.id, items: hits, omitted: 0, notes: [] }),
    ];
  });
  const notes = found.items.length === 0 ? [`no match in ${plural(found.searched, "capture")}`] : [];
  if (found.omitted > 0) {
    notes.push(
      withHint(
        `matches in ${plural(found.omitted, "older capture")} left out`,
        ": ",
        { kind: "output.more-matches" },
        wordHint,
      ),
    );
  }
  if (found.unsearched > 0)
    notes.push(`${plural(found.unsearched, "capture")} not searched: damaged, or past the limit of 256 MB`);
  return [...rows, ...notes.map((note) => `[${note}]`)].join("\n");
}
