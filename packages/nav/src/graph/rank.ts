import { type Indexed, lastName } from "../indexing/record.ts";
import { keyOf } from "../indexing/terms.ts";

const DAMPING = 0.7;
const ROUNDS = 20;
/** A name that more files define says nothing about which of them is meant. */
const MAX_DEFINERS = 3;

/** A file as the ranking sees it. */
export interface RankInput {
  definitions: Indexed[];
  /** The keys of its words. */
  words: Uint32Array;
  family: string | undefined;
  /** The positions of the files that it imports. */
  imported: Set<number>;
  /** Its share of attention before any reference is followed. */
  weight: number;
}

/** The rank of each file, and of each of its definitions. */
export interface Ranks {
  files: Float64Array;
  definitions: Float64Array[];
  /** How many other files each one uses. */
  reach: number[];
}

/** The last name of a path. */
export function nameOf([path]: Indexed): string {
  return lastName(path);
}

interface Name {
  /** Whether the spelling is unlikely to be an ordinary word or a local variable. */
  distinctive: boolean;
  /** For each file that defines it, the definition's position. */
  definers: Map<number, number>;
}

interface Link {
  to: number;
  /** -1 for a bare import. */
  definition: number;
  weight: number;
}

function namesOf(files: RankInput[]): Map<number, Name> {
  const names = new Map<number, Name>();
  files.forEach(({ definitions }, file) => {
    definitions.forEach((definition, position) => {
      const text = nameOf(definition);
      if (text.startsWith("__")) return;
      const name = names.get(keyOf(text)) ?? {
        distinctive: /[a-z][A-Z]|[^_]_[^_]|^[A-Z][a-z]{5}/.test(text),
        definers: new Map(),
      };
      names.set(keyOf(text), name);
      const rival = definitions[name.definers.get(file) ?? -1];
      if (!rival || rival[0].length > definition[0].length) name.definers.set(file, position);
    });
  });
  return names;
}

/** A word links to its definition in an imported file, or more weakly to a rare definition anywhere. */
function linksOf(files: RankInput[], from: number, names: Map<number, Name>): Link[] {
  const { words, imported, family } = files[from] as RankInput;
  const links: Link[] = [...imported].map((to) => ({ to, definition: -1, weight: 0.3 }));
  const link = (to: number, definition: number, weight: number): void => {
    const [path = "", kind] = files[to]?.definitions[definition] ?? [];
    const minor = kind === "method" || kind === "variable" || /(^|:)_[^:]*$/.test(path);
    links.push({ to, definition, weight: minor ? weight * 0.25 : weight });
  };
  for (const word of words) {
    const name = names.get(word);
    if (!name || name.definers.has(from)) continue;
    const { definers, distinctive } = name;
    const before = links.length;
    for (const to of definers.size < imported.size ? definers.keys() : imported) {
      const definition = definers.get(to);
      if (definition !== undefined && imported.has(to)) link(to, definition, distinctive ? 1 : 0.5);
    }
    if (links.length > before || !distinctive || definers.size > MAX_DEFINERS) continue;
    for (const [to, definition] of definers)
      if (files[to]?.family === family) link(to, definition, 0.4 / definers.size);
  }
  return links;
}

/** PageRank over references, in time linear in the words of all files. */
export function rank(files: RankInput[]): Ranks {
  const names = namesOf(files);
  const links = files.map((_, from) => linksOf(files, from, names));
  // The added 2 keeps a file with a single reference from handing over all of its rank.
  const totals = links.map((each) => each.reduce((sum, { weight }) => sum + weight, 2));
  const total = files.reduce((sum, { weight }) => sum + weight, 0);
  const start = Float64Array.from(files, ({ weight }) => weight / total);
  let ranks = start;
  const definitions = files.map(({ definitions }) => new Float64Array(definitions.length));
  for (let round = 1; round <= ROUNDS; round++) {
    const next = start.slice();
    for (let from = 0; from < files.length; from++) {
      const share = (DAMPING * (ranks[from] as number)) / (totals[from] as number);
      for (const { to, definition, weight } of links[from] as Link[]) {
        next[to] = (next[to] as number) + share * weight;
        const scores = definitions[to] as Float64Array;
        if (round === ROUNDS && definition >= 0) scores[definition] = (scores[definition] as number) + share * weight;
      }
    }
    ranks = next;
  }
  return { files: ranks, definitions, reach: links.map((each) => new Set(each.map(({ to }) => to)).size) };
}
