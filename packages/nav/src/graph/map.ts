import { posix } from "node:path";
import { type Bounded, byteLength, clip, WaymarkError } from "@x/core/internal";
import { familyOf, isCode, standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { byFile, type Indexer, type IndexOptions } from "../indexing/indexer.ts";
import { factsOf, HEAD, type Indexed, wordsOf } from "../indexing/record.ts";
import { explain } from "../locate/explain.ts";
import { readQuery } from "../locate/query.ts";
import { rankFiles } from "../locate/rank.ts";
import { folderLine, mapFooter, symbolLine } from "../render/map.ts";
import type { CallOptions } from "../signal.ts";
import { membersOf, roleOf, substanceOf } from "./importance.ts";
import { nameOf, type RankInput, rank } from "./rank.ts";
import { createResolver } from "./resolve/index.ts";

const UNLISTED = new Set(["test", "constructor", "lines", "namespace"]);
const MAX_SENTENCE = 1 << 16;
const DESCRIBED_FILES = 4;
const STANDING_WEIGHT = [1, 0.15, 0.05];

/** Options of `map`. */
export interface MapOptions extends CallOptions, IndexOptions {
  /** Folders to map. The whole root, by default. */
  within?: readonly string[] | undefined;
  /** Files, folders, symbols, words or sentences. What they name, and what that uses, ranks higher. */
  focus?: readonly string[] | undefined;
  /** The most bytes that the rendered map may take, 4,000 by default: about a thousand tokens. */
  budget?: number | undefined;
}

/** A definition on the map. */
export interface MappedSymbol {
  path: string;
  kind: string;
  line: number;
  signature: string;
}

/** The files that matter most, best first, each with its leading definitions in source order. */
export interface RepositoryMap extends Bounded<{ file: string; symbols: MappedSymbol[] }> {
  /** The largest folders, with their counts of code files. */
  folders: { folder: string; files: number }[];
  /** Code files that are too large or minified, and those not reached in time, which the next call goes on with. */
  skippedFiles: number;
  pendingFiles: number;
  /** The words of `focus` that name nothing. */
  unmatchedFocus: string[];
}

/** Splits the largest folder again and again, for as long as the list fits. */
function foldersOf(files: string[], budget: number): RepositoryMap["folders"] {
  const split = (folder: string, inside: string[]): [string, string[]][] => {
    const groups = new Map<string, string[]>();
    for (const file of inside) {
      const key = file.slice(0, file.indexOf("/", folder.length) + 1) || folder;
      if (!groups.get(key)?.push(file)) groups.set(key, [file]);
    }
    return [...groups];
  };
  const listed = (groups: [string, string[]][]): RepositoryMap["folders"] =>
    groups
      .map(([folder, inside]) => ({ folder: folder || "./", files: inside.length }))
      .sort((a, b) => b.files - a.files);
  let groups = split("", files);
  for (const tried = new Set([""]); tried.size < 30; ) {
    const [largest] = groups.filter(([folder]) => !tried.has(folder)).sort((a, b) => b[1].length - a[1].length);
    if (!largest || largest[1].length < Math.max(12, files.length / 5)) break;
    tried.add(largest[0]);
    const finer = [...groups.filter((group) => group !== largest), ...split(...largest)];
    if (byteLength(folderLine(listed(finer))) <= budget) groups = finer;
  }
  const folders = listed(groups).slice(0, 200);
  while (folders.length > 0 && byteLength(folderLine(folders)) > budget) folders.pop();
  return folders;
}

/** Ranks files and definitions by who refers to them, and keeps what fits the budget. */
export async function map(repository: Repository, index: Indexer, options: MapOptions): Promise<RepositoryMap> {
  const { paths, ripgrep, formatOf } = repository;
  const { budget = 4000, focus = [] } = options;
  const within = options.within?.map((path) => paths.name(path)) ?? [];
  if (within.some((folder) => posix.isAbsolute(folder) || /^\w:/.test(folder))) {
    throw new WaymarkError("usage", `Only folders inside ${paths.root} can be mapped.`, {
      hint: "Make the other folder the root.",
    });
  }
  const wanted = await ripgrep.files({ within });
  const all = within.length > 0 ? [...new Set([...(await ripgrep.files()), ...wanted])] : wanted;
  const code = wanted.filter((file) => isCode(formatOf(file)));
  const { records: indexed, pending } = await index(repository, { wanted: code, all }, options);
  const records = byFile(indexed);
  const files = [...records.keys()];
  const positions = new Map(files.map((file, position) => [file, position]));
  const resolve = createResolver(repository, all);

  const matched = new Set<string>();
  const sentences = focus.filter((text) => /\s/.test(text.trim()) && !files.some((file) => file.includes(text)));
  const described = sentences.flatMap((text) => {
    const query = readQuery(text.slice(0, MAX_SENTENCE));
    const { ranked, clues } = rankFiles(indexed, query, { standing, text: () => "" }, DESCRIBED_FILES);
    if (ranked.length > 0) matched.add(text);
    return ranked.map((candidate) => explain(candidate, clues));
  });
  const targets = described.flatMap(({ file, items }) => items.map(({ path }) => `${file}::${path}`));
  const needles = [...focus, ...targets].map((word) => ({ word, text: word.replace(/^\.\//, "").toLowerCase() }));
  const inFocus = (text: string): boolean =>
    needles.filter((needle) => text.toLowerCase().includes(needle.text) && matched.add(needle.word)).length > 0;
  const inputs = [...records].map(([file, record]): RankInput => {
    const known = factsOf(record);
    const definitions = known.items.filter(([, kind, , , , , isLocal]) => !isLocal && !UNLISTED.has(kind));
    const reached = known.imports
      .map((found) => resolve(file, found))
      .flatMap((each) => (each === "external" ? [] : each));
    const imported = new Set(reached.flatMap((target) => (target === file ? [] : (positions.get(target) ?? []))));
    return {
      definitions,
      words: wordsOf(record),
      family: familyOf(formatOf(file)),
      imported,
      weight: STANDING_WEIGHT[standing(file)] ?? 1,
    };
  });
  const focused = new Set(
    needles.length > 0
      ? inputs.filter(
          ({ definitions }, at) =>
            [files[at] ?? "", ...definitions.map(([path]) => `${files[at]}::${path}`)].filter(inFocus).length > 0,
        )
      : [],
  );
  for (const input of focused) input.weight *= (10 * files.length) / focused.size + 10;
  const ranks = rank(inputs);

  const candidates = inputs.flatMap((input, at) => {
    const file = files[at] ?? "";
    const own = ranks.files[at] ?? 0;
    const role = needles.length > 0 ? 1 : roleOf(file, input, ranks.reach[at] ?? 0);
    const members = membersOf(input.definitions);
    const scores = ranks.definitions[at];
    const scale = focused.has(input) ? 1 : (STANDING_WEIGHT[standing(file)] ?? 1);
    const seen = new Set<string>();
    const scored = input.definitions
      .map((definition, position) => {
        const [path, kind, , signature] = definition;
        // What nothing refers to still gets a little of its file's rank, the more so if it looks public.
        const inner = /^(method|variable|constant|module)$/.test(kind) || nameOf(definition).startsWith("_");
        const base = (inner ? 0.01 : 0.04) * (/^(export|pub)/.test(signature) ? 2 : 1);
        const named = focused.has(input) && (inFocus(path) || [...focus, ...targets].includes(`${file}::${path}`));
        // Use counts for less and less, so that a helper which everything calls does not lead the map.
        const use = Math.sqrt(((scores?.[position] ?? 0) + own * (named ? 1 : base)) * files.length);
        const substance = named ? 6 : substanceOf(definition, members);
        return { definition, score: scale * role * substance * (needles.length > 0 ? use ** 2 : 0.3 + use) };
      })
      .filter(({ definition }) => seen.size < seen.add(definition[0]).size)
      .sort((a, b) => b.score - a.score);
    // Each further definition of a file counts for less, which spreads the map over the repository.
    const spread = scored.map(({ definition, score }, place) => ({
      file,
      definition: definition as Indexed | undefined,
      score: score / (1 + place / 2),
    }));
    const isWanted = focused.has(input) || (budget === Number.POSITIVE_INFINITY && input.words.length > 0);
    return spread.length > 0 || !isWanted ? spread : [{ file, definition: undefined, score: own }];
  });
  candidates.sort((a, b) => b.score - a.score);

  const result: RepositoryMap = {
    items: [],
    omitted: files.length + pending,
    folders: foldersOf(files, budget / 8),
    skippedFiles: [...records.values()].filter((record) => record[HEAD.skipped]).length,
    pendingFiles: pending,
    unmatchedFocus: focus.filter((word) => !matched.has(word)),
  };
  let left = budget - byteLength(`${folderLine(result.folders)}\n${mapFooter(result)}\n`);
  const shown = new Map<string, MappedSymbol[]>();
  for (const { file, definition } of candidates) {
    const symbol = definition && {
      path: definition[0],
      kind: definition[1],
      line: definition[2],
      signature: clip(definition[3], 110),
    };
    left -= (shown.has(file) ? 0 : byteLength(file) + 1) + (symbol ? byteLength(symbolLine(symbol)) + 1 : 0);
    if (left < 0) break;
    shown.set(file, [...(shown.get(file) ?? []), ...(symbol ? [symbol] : [])]);
  }
  result.items = [...shown].map(([file, symbols]) => ({ file, symbols: symbols.sort((a, b) => a.line - b.line) }));
  result.omitted -= shown.size;
  return result;
}
