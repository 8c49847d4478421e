import {
  compilePattern,
  createTermSplitter,
  isAnchoredIn,
  parseMoment,
  WaymarkError,
  withPatternDeadline,
} from "@x/core/internal";
import MiniSearch from "minisearch";
import { chosenOf, type Decision, describeMaker } from "../record/decision.ts";
import type { State } from "../record/store.ts";

const TEXTS = {
  context: ({ title = "", context }: Decision): string[] => [title, context],
  choice: ({ choices }: Decision): string[] => choices.map(({ text }) => text),
  decision: (decision: Decision): string[] => [chosenOf(decision).text],
  rationale: ({ rationale = "", choices }: Decision): string[] => [
    rationale,
    ...choices.flatMap(({ pros, cons }) => [...pros, ...cons]),
  ],
  file: ({ files, anchors }: Decision): string[] => [...files, ...anchors.map(({ target }) => target)],
  maker: (decision: Decision): string[] => [decision.maker, describeMaker(decision)],
};

/** A part of a decision that can be searched alone. `rationale` takes in the reasons for and against each choice. */
export type Field = keyof typeof TEXTS;

/** What to look for. Every part that is given must hold. */
export interface Query {
  words?: string;
  /** A JavaScript regular expression. A leading `(?i)` ignores case. */
  regex?: string;
  /** Confines `words` and `regex`. */
  field?: Field;
  /** A time, an ISO date, or an age such as `7d`. */
  since?: Date | string;
  until?: Date | string;
  maker?: Decision["maker"];
  /** Only decisions tied to this file. */
  file?: string;
  /** Leaves out those that are superseded or inactive. */
  current?: boolean;
}

/** A decision that a query found. `score` is 0 unless it had words. */
export interface Hit {
  decision: Decision;
  score: number;
}

/** Whether a decision names a file, a folder above it, or an item in it. */
export function isTiedTo({ files, anchors }: Decision, file: string): boolean {
  return isAnchoredIn(anchors, file) || files.some((path) => file === path || file.startsWith(`${path}/`));
}

function buildIndex({ decisions }: State): MiniSearch<Decision> {
  const index = new MiniSearch<Decision>({
    fields: Object.keys(TEXTS),
    extractField: (decision, field) => (field === "id" ? decision.id : TEXTS[field as Field](decision).join("\n")),
    tokenize: createTermSplitter(),
    processTerm: (term) => term,
    searchOptions: { prefix: (term) => term.length >= 4, boost: { context: 2 } },
  });
  index.addAll([...decisions.values()]);
  return index;
}

function checkQuery({ field, maker }: Query): void {
  if (field !== undefined && !Object.hasOwn(TEXTS, field)) {
    throw new WaymarkError("usage", `"${field}" is not a field. Choose from: ${Object.keys(TEXTS).join(", ")}.`);
  }
  if (maker !== undefined && maker !== "human" && maker !== "agent")
    throw new WaymarkError("usage", "The maker must be human or agent.");
}

/** A search that keeps its index while the state stays the same. Hits come best first, or newest first without words. */
export function createSearch(): (state: State, query: Query, now: Date) => Hit[] {
  let built: { state: State; index: MiniSearch<Decision> } | undefined;

  function byWords(state: State, words: string, fields: Field[]): Hit[] {
    if (built?.state !== state) built = { state, index: buildIndex(state) };
    const asked = new Set(createTermSplitter()(words)).size;
    return built.index
      .search(words, { fields })
      .filter(({ queryTerms }) => queryTerms.length >= Math.min(2, asked / 3))
      .map(({ id, score }) => {
        const decision = state.decisions.get(id) as Decision;
        return { decision, score: Math.round(score * (decision.status === "current" ? 1000 : 500)) / 1000 };
      })
      .sort((a, b) => b.score - a.score);
  }

  return (state, query, now) => {
    checkQuery(query);
    const { words, regex, field, maker, file, current } = query;
    const fields = field ? [field] : (Object.keys(TEXTS) as Field[]).filter((name) => name !== "maker");
    const timeOf = (moment: Date | string): number =>
      (typeof moment === "string" ? parseMoment(moment, now) : moment).getTime();
    const since = query.since === undefined ? Number.NEGATIVE_INFINITY : timeOf(query.since);
    const until = query.until === undefined ? Number.POSITIVE_INFINITY : timeOf(query.until);
    const all = words?.trim()
      ? byWords(state, words, fields)
      : [...state.decisions.values()].map((decision) => ({ decision, score: 0 }));
    const hits = all.filter(({ decision }) => {
      const at = Date.parse(decision.at);
      const fits = (!maker || decision.maker === maker) && (!current || decision.status === "current");
      return fits && at >= since && at <= until && (!file || isTiedTo(decision, file));
    });
    if (regex === undefined) return hits;
    const pattern = compilePattern(regex, "m");
    const matches = ({ decision }: Hit): boolean =>
      fields.some((name) => TEXTS[name](decision).some((text) => text && pattern.test(text)));
    return withPatternDeadline(() => hits.filter(matches));
  };
}
