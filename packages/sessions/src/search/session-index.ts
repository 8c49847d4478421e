import { type Bounded, createTermSplitter, maskSecrets, WaymarkError } from "@x/core";
import type { Turn } from "../turn.ts";
import { appendTurn, type Corpus, createCorpus, traitsOf } from "./corpus.ts";
import { createExplainer, type Match } from "./explain.ts";
import { createPostingsBuilder, type Postings, type PostingsBuilder } from "./postings.ts";
import { rank } from "./rank.ts";

/** A search index over turns, held in memory. */
export interface SessionIndex<T extends Turn = Turn> {
  /** Adds turns in conversation order. Sessions may interleave. A turn that its session already has is ignored. */
  add(turns: Iterable<T>): void;
  /** The best turns first, 10 by default, with secrets masked. */
  search(query: string, options?: { limit?: number }): Bounded<T & Match>;
}

function check(turn: Turn, position: number): void {
  const fault =
    ["id", "session"].find((key) => turn?.[key as keyof Turn] == null) ??
    (typeof turn.text === "string" ? undefined : "text");
  if (!fault && !Number.isNaN(Date.parse(turn.timestamp))) return;
  throw new WaymarkError("invalid", `Turn ${position + 1} has no ${fault ?? "ISO timestamp"}, so no turn was added.`, {
    hint: "A turn is {id, session, timestamp, role, text}.",
  });
}

/** Returns the function that adds a turn to `corpus`, keeping the postings in memory. */
export function fillCorpus(corpus: Corpus, split: (text: string) => string[]): (turn: Turn, session: number) => void {
  let builder: PostingsBuilder | undefined;
  let built: Postings | undefined;
  const current = (): Postings => {
    built ??= (builder as PostingsBuilder).build();
    return built;
  };
  return (turn, session) => {
    if (!builder || builder.full()) {
      const last = corpus.segments.at(-1);
      const sealed = last?.postings();
      if (last && sealed) last.postings = () => sealed;
      builder = createPostingsBuilder(split);
      corpus.segments.push({ base: corpus.lengths.length, postings: current });
    }
    built = undefined;
    appendTurn(corpus, session, traitsOf(turn), Date.parse(turn.timestamp), builder.add(turn.text));
  };
}

/** Makes an empty index. It ranks exactly as `waymark sessions search` does. */
export function createSessionIndex<T extends Turn = Turn>(): SessionIndex<T> {
  const corpus = createCorpus();
  const split = createTermSplitter();
  const append = fillCorpus(corpus, split);
  const sessions = new Map<string, { number: number; ids: Set<string> }>();
  const turns: T[] = [];
  return {
    add(given) {
      const batch = [...given];
      batch.forEach(check);
      for (const turn of batch) {
        const session = sessions.get(turn.session) ?? { number: sessions.size, ids: new Set() };
        sessions.set(turn.session, session);
        if (session.ids.has(turn.id)) continue;
        session.ids.add(turn.id);
        turns.push(turn);
        append(turn, session.number);
      }
    },
    search(query, { limit } = {}) {
      const { items, omitted } = rank(corpus, query, { limit });
      const explain = createExplainer(query, split);
      const hits = items.map((ranked) => {
        const turn = turns[ranked.turn] as T;
        const text = maskSecrets(turn.text);
        return { ...turn, text, ...explain(ranked, text) };
      });
      return { items: hits, omitted };
    },
  };
}
