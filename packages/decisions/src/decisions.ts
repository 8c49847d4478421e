import {
  type Anchor,
  type Bounded,
  bound,
  type Checked,
  checkAnchors,
  type LogProblem,
  type Published,
  type SharedFile,
  type SharedFiles,
} from "@x/core/internal";
import { createSearch, type Hit, type Query } from "./find/search.ts";
import type { ImportPlan } from "./import/types.ts";
import type { Decision, DecisionInput, ImportedDecision } from "./record/decision.ts";
import { reanchor } from "./record/reanchor.ts";
import { type DecisionsOptions, openStore } from "./record/store.ts";
import { forget, type Imported, importAll, prune, type Recorded, record } from "./record/write.ts";
import { type Accepted, accept, findArrivals, publish, withdraw } from "./share/share.ts";

/** A decision with its anchors checked against this worktree. */
export type CheckedDecision = Decision & Checked;

/** A project's decisions. `forget`, `share` and `accept` speak for a person: never call them for a model. */
export interface Decisions {
  /** Records a decision. A human maker is stored as reported unless `confirmed` says that the person themselves stands behind this call. */
  add(input: DecisionInput, options?: { confirmed?: boolean }): Recorded;
  /** Adds decisions from elsewhere in one write. One that is not valid is `refused`, and the rest go on. */
  import(inputs: readonly ImportedDecision[], options?: { dryRun?: boolean; confirmed?: boolean }): Imported[];
  /** Reads MADR and Nygard records and PIRA's JSON. With no paths, it looks in the repository's usual folders. It writes nothing. */
  planImport(options?: { paths?: readonly string[] }): Promise<ImportPlan>;
  /** The decision with this id, or the start of it. Throws `not-found` or `ambiguous`. */
  get(id: string): Decision;
  /** `get`, with the anchors checked. */
  show(id: string): Promise<CheckedDecision>;
  /** Newest first, or best first for words; all of them unless `limit` is given. Anchors are not checked. */
  list(query?: Query & { limit?: number }): Bounded<Decision>;
  /** Like `list`, with scores and checked anchors, and 10 by default. */
  search(query: Query & { limit?: number }): Promise<Bounded<CheckedDecision & { score: number }>>;
  /** The current decisions tied to a file, given from the root with `/`. See `renderDecisionLine`. */
  forFile(file: string): Decision[];
  /** Anchors a decision to the code as it is now, or to the anchors that are given. It says that the decision still holds there. */
  reanchor(id: string, anchors?: readonly Anchor[]): Promise<CheckedDecision>;
  /** Erases a decision's text from the log, from our copies of it and from `.waymark/shared/`. One that it superseded is current again. With
   * `keepsCopies`, for one that was only recorded by mistake, captures and saved conversations are left alone. */
  forget(id: string, options?: { keepsCopies?: boolean }): { id: string; sharedFiles: string[] };
  /** Erases forgotten decisions that a restored backup has brought back, and counts them. */
  prune(): number;
  /** Writes decisions to `.waymark/shared/`. */
  share(ids: readonly string[]): Published[];
  /** Shared files that have not been accepted, and so are in no answer. */
  arrivals(): SharedFiles;
  /** Takes in files from `arrivals` that a person has seen and accepted. */
  accept(files: readonly SharedFile[]): Accepted[];
  /** The stored lines that were skipped. */
  problems(): readonly LogProblem[];
}

/** Opens a project's decisions. Nothing is read or created until they are used. */
export function openDecisions(options: DecisionsOptions = {}): Decisions {
  const store = openStore(options);
  const search = createSearch();
  const hits = (query: Query): Hit[] => search(store.state(), query, store.now());
  const matching = (query: Query): Decision[] => hits(query).map(({ decision }) => decision);
  const checked = async (decision: Decision): Promise<CheckedDecision> => ({
    ...decision,
    ...(await checkAnchors(decision.anchors, options.resolveAnchor)),
  });
  return {
    add: (input, { confirmed = false } = {}) => record(store, input, confirmed),
    import: (inputs, { dryRun = false, confirmed } = {}) => importAll(store, inputs, dryRun, confirmed),
    planImport: async ({ paths = [] } = {}) => (await import("./import/plan.ts")).planImport(store, paths),
    get: store.find,
    show: async (id) => checked(store.find(id)),
    list: (query = {}) => bound(matching(query), query.limit ?? Number.POSITIVE_INFINITY),
    async search(query) {
      const { items: found, omitted } = bound(hits(query), query.limit ?? 10);
      const items = [];
      for (const { decision, score } of found) items.push({ ...(await checked(decision)), score });
      return { items, omitted };
    },
    forFile: (file) => matching({ file, current: true }),
    reanchor: async (id, anchors) => checked(await reanchor(store, id, anchors)),
    forget(id, { keepsCopies = false } = {}) {
      const decision = store.find(id);
      const sharedFiles = withdraw(store, decision);
      forget(store, decision.id, keepsCopies);
      return { id: decision.id, sharedFiles };
    },
    prune: () => prune(store),
    share: (ids) => publish(store, ids),
    arrivals: () => findArrivals(store),
    accept: (files) => accept(store, files),
    problems: () => store.log.read().problems,
  };
}
