import {
  bound,
  clip,
  createTermSplitter,
  type OpenOptions,
  oneLine,
  openWorkspace,
  resolveId,
  WaymarkError,
} from "@x/core/internal";
import { advise } from "../hints.ts";
import { withSource } from "../read/source.ts";
import { TOOL, USER } from "../search/corpus.ts";
import { createExplainer } from "../search/explain.ts";
import { rank } from "../search/rank.ts";
import { StaleCache } from "./cache.ts";
import { transcriptDirs } from "./discover.ts";
import type { Indexed } from "./indexer.ts";
import { createRefresh, type Refresh, type RefreshOptions } from "./refresh.ts";
import type { Answer, SearchOptions, SessionFilter, SessionHit, SessionSummary, Sessions } from "./types.ts";
import { createView, linesOf, readTurn, type View } from "./view.ts";

/** Options of `openSessions`. */
export interface SessionsOptions extends OpenOptions {
  /** The folders that hold transcripts. `transcriptDirs(env)` by default. */
  dirs?: readonly string[];
  /** How much of the index stays in memory; the rest is read for each search. 192 MiB by default. */
  memoryBytes?: number;
  /** Gives a function that takes erased text out of a title, before the index keeps it. */
  redactor?(): Promise<(text: string) => string>;
}

const ROLE_TRAITS = { user: USER, assistant: 0, tool: TOOL };

function summarise({ info, manifest }: Indexed): SessionSummary {
  const { title, updatedAt, counts, cursor } = manifest;
  return { ...info, title: clip(oneLine(cursor.state.name ?? ""), 120) || title, updatedAt, counts };
}

function find(transcripts: Indexed[], given: string): Indexed {
  const byId = new Map(transcripts.map((indexed) => [indexed.info.id.toLowerCase(), indexed]));
  const hint = advise({ kind: "sessions.list" });
  return byId.get(resolveId(given, byId.keys(), "conversation", hint)) as Indexed;
}

function admits({ info }: Indexed, { host = info.host, exclude }: SessionFilter): boolean {
  return host === info.host && !exclude?.includes(info.id);
}

function acceptor({ transcripts, corpus, copies }: View, options: SearchOptions): (turn: number) => boolean {
  const only = options.session === undefined ? undefined : find(transcripts, options.session);
  const open = transcripts.map((indexed) => admits(indexed, options) && (only ?? indexed) === indexed);
  const since = options.since?.getTime() ?? -Infinity;
  const until = options.until?.getTime() ?? Infinity;
  const role = options.role && ROLE_TRAITS[options.role];
  return (turn) =>
    open[corpus.sessions[turn] as number] === true &&
    (corpus.times[turn] as number) >= since &&
    (corpus.times[turn] as number) <= until &&
    (role === undefined || ((corpus.traits[turn] as number) & (USER | TOOL)) === role) &&
    (only !== undefined || !copies.has(turn));
}

/** Opens the hosts' past conversations of a repository. Nothing is read until it is used; keep it for warm searches. */
export function openSessions(options: SessionsOptions = {}): Sessions {
  const { workspace = openWorkspace(options), memoryBytes = 192 << 20 } = options;
  const split = createTermSplitter();
  let refresh: Refresh | undefined;
  let view: View | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** Calls take turns, so that two never index one file. One that finds the cache changed under it starts afresh. */
  function current<T extends object>(
    scope: RefreshOptions,
    use: (transcripts: Indexed[], problems: string[]) => T,
  ): Promise<T> {
    const attempt = async (): Promise<T> => {
      refresh ??= createRefresh(
        workspace,
        options.dirs ?? transcriptDirs(options.env),
        memoryBytes,
        split,
        options.redactor,
      );
      const { transcripts, problems, gone } = await refresh(scope);
      return { ...use(transcripts, problems), ...(gone > 0 && { gone }) };
    };
    const result = queue.then(attempt).catch((error) => {
      if (!(error instanceof StaleCache)) throw error;
      refresh = undefined;
      return attempt();
    });
    queue = result.catch(() => {});
    return result;
  }

  function search(transcripts: Indexed[], query: string, filter: SearchOptions): Omit<Answer<SessionHit>, "problems"> {
    const same =
      view?.transcripts.length === transcripts.length && view.transcripts.every((old, at) => old === transcripts[at]);
    if (!view || !same) view = createView(transcripts);
    const { corpus, starts } = view;
    const { items, omitted } = rank(corpus, query, { limit: filter.limit, accept: acceptor(view, filter) });
    const explain = createExplainer(query, split);
    const hits = items.flatMap((ranked) => {
      const session = corpus.sessions[ranked.turn] as number;
      const indexed = transcripts[session] as Indexed;
      const { host, file, cwd, title } = summarise(indexed);
      const found = withSource(file, (source) => readTurn(source, indexed, ranked.turn - (starts[session] as number)));
      if (!found) return [];
      const { text, ...turn } = found;
      return { ...turn, ...explain(ranked, text), host, file, cwd, title };
    });
    return { items: hits, omitted };
  }

  return {
    list: (filter = {}) =>
      current(filter, (transcripts, problems) => {
        const summaries = transcripts
          .filter((indexed) => admits(indexed, filter))
          .map(summarise)
          .filter(({ updatedAt }) => !filter.since || new Date(updatedAt) >= filter.since)
          .filter(({ startedAt }) => !filter.until || new Date(startedAt) <= filter.until)
          .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
        return { ...bound(summaries, filter.limit ?? 20), problems };
      }),
    async search(query, filter = {}) {
      if (!query.trim())
        throw new WaymarkError("usage", "The query is empty.", { hint: "Give some words to look for." });
      return current(filter, (transcripts, problems) => ({ ...search(transcripts, query, filter), problems }));
    },
    show: (id, page = {}) =>
      current(page, (transcripts, problems) => {
        const indexed = find(transcripts, id);
        const lines = linesOf(indexed);
        const { limit = 20, around, from = around ?? 0 } = page;
        const wanted = lines.findIndex((line) => line >= from);
        if (wanted < 0 && from > 0) {
          throw new WaymarkError("not-found", `This conversation has no turn at or after line ${from}.`);
        }
        const first = Math.max(0, wanted - (around === undefined ? 0 : Math.min(2, Math.floor(limit / 2))));
        const chosen = lines.slice(first, first + limit);
        const items = withSource(indexed.info.file, (source) =>
          chosen.flatMap((_, at) => readTurn(source, indexed, first + at) ?? []),
        );
        const next = lines[first + chosen.length];
        return { session: summarise(indexed), items, omitted: lines.length - items.length, next, problems };
      }),
  };
}
