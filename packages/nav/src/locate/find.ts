import { posix } from "node:path";
import { type Bounded, formatBytes, WaymarkError } from "@x/core/internal";
import { isFileFault } from "../faults.ts";
import { isCode, isOtherCode, standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { hasStamp, type Stamp, stampOf, statsAt } from "../files/stamps.ts";
import { remembering } from "../graph/resolve/tree.ts";
import type { Indexer, IndexOptions } from "../indexing/indexer.ts";
import type { CallOptions } from "../signal.ts";
import { explain, type FoundFile } from "./explain.ts";
import { MAX_FIND_TEXT } from "./limit.ts";
import { readQuery } from "./query.ts";
import { type Files, rankFiles } from "./rank.ts";

const TEXT =
  /\.(md|mdx|markdown|rst|adoc|txt|ya?ml|toml|jsonc?|ini|cfg|conf|properties|xml|html?|j2|jinja2?|hbs|ejs|twig)$/;
const LOCK_FILE = /[.-]lock\.\w+$/;

/** Options of `find`. */
export interface FindOptions extends CallOptions, IndexOptions {
  /** Files and folders to look in. The whole root, by default. */
  within?: readonly string[] | undefined;
  /** The most files to return, 8 by default. */
  limit?: number | undefined;
}

/** The files that best match a text, best first. It is a ranking, so the first is not known to be right. */
export interface Found extends Bounded<FoundFile> {
  /** How many files were searched. */
  files: number;
  /** Code files that are too large, minified or unreadable. */
  skippedFiles: number;
  /** Files that were not indexed in time, which the next call goes on with. */
  pendingFiles: number;
  /** Whether the stored index was damaged, and has been made again. */
  repaired: boolean;
}

/** Makes the function that gives a file's standing for `find`, or -1 if it is not searched. */
export function createStandings({ formatOf, paths }: Pick<Repository, "formatOf" | "paths">): Files["standing"] {
  function standingOf(file: string): number {
    if (isCode(formatOf(file)) || isOtherCode(file)) return standing(file);
    return TEXT.test(file) && !LOCK_FILE.test(file) ? 3 : -1;
  }
  const byName = remembering(standingOf);
  const byContent = new Map<string, { stamp: Stamp | undefined; standing: number }>();
  return (file) => {
    if (file.includes(".")) return byName(file);
    // A file without an ending becomes a script when it gains a `#!` line.
    const stats = statsAt(`${paths.root}/${file}`);
    let known = byContent.get(file);
    if (!known || !hasStamp(stats, known.stamp)) {
      known = { stamp: stats && stampOf(stats), standing: standingOf(file) };
      byContent.set(file, known);
    }
    return known.standing;
  };
}

/** Ranks files, and the items in them, for a sentence, an error or a whole issue. */
export async function find(
  repository: Repository,
  { index, standings }: { index: Indexer; standings: Files["standing"] },
  text: string,
  options: FindOptions,
): Promise<Found> {
  const { paths, ripgrep, sources } = repository;
  if (text.length > MAX_FIND_TEXT) {
    throw new WaymarkError("limit", `The text is too long: the limit is ${formatBytes(MAX_FIND_TEXT)}.`, {
      hint: "Give the description and the error, without the rest of the log.",
    });
  }
  const query = readQuery(text);
  if (query.terms.size + query.places.length === 0) {
    throw new WaymarkError("usage", "There are no words to look for.", {
      hint: "Give a sentence, an error or an issue.",
    });
  }
  const within = options.within?.map((path) => paths.name(path)) ?? [];
  if (within.some((folder) => posix.isAbsolute(folder) || /^\w:/.test(folder))) {
    throw new WaymarkError("usage", `Only folders inside ${paths.root} can be searched.`);
  }
  const listing = ripgrep.files({ within }).then(async (listed) => ({
    wanted: listed.filter((file) => standings(file) >= 0),
    all: within.length > 0 ? [...(await ripgrep.files()), ...listed] : listed,
  }));
  const { records, pending, repaired } = await index(repository, within.length > 0 ? await listing : listing, options);
  const files: Files = {
    standing: standings,
    text(file): string {
      try {
        return sources.read(file).text;
      } catch (error) {
        if (isFileFault(error)) return "";
        throw error;
      }
    },
  };
  const { ranked, matched, clues, skipped } = rankFiles(records, query, files, options.limit ?? 8);
  const items = ranked.map((candidate) => explain(candidate, clues));
  const skippedFiles = skipped.filter((file) => standings(file) < 3).length;
  const omitted = matched - items.length;
  return { items, omitted, files: records.files.length, skippedFiles, pendingFiles: pending, repaired };
}
