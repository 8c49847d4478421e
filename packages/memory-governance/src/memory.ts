import { bound, describeError, workspaceOf } from "@x/core/internal";
import type { Memory, MemoryProposals, MemoryReads, MemoryVerdicts } from "./api.ts";
import { stepsFor } from "./english/find-rules.ts";
import { applyImport } from "./import/apply.ts";
import type { MemoryOptions } from "./options.ts";
import { refreshProjections } from "./projections/refresh.ts";
import { buildContext, findRelevant, findTriggered, rulesFor, rulesInForce } from "./recall/context.ts";
import { checked, listRecords, recall } from "./recall/recall.ts";
import { isLive, type Source } from "./record/record.ts";
import { readInbox } from "./review/inbox.ts";
import type { Outcome } from "./review/outcome.ts";
import { applyStep, reinforcement, ruleOnPlan, writeRulings } from "./review/plan.ts";
import { takeBack } from "./review/take-back.ts";
import { undo, withReceipt } from "./review/undo.ts";
import { approve, defer, merge, reject, revise } from "./review/verdicts.ts";
import { accept, findArrivals } from "./share/accept.ts";
import { publish } from "./share/publish.ts";
import { followShared } from "./share/reverted.ts";
import { causalOrder } from "./store/fold.ts";
import { openStore, type Store } from "./store/store.ts";
import { contest, decay, forget, promote, prune, retire } from "./upkeep/lifecycle.ts";
import { planPurge, purge } from "./upkeep/purge.ts";
import { purgedText } from "./upkeep/purged-text.ts";
import { claimTidying } from "./upkeep/schedule.ts";
import { gatherStats } from "./upkeep/stats.ts";

const AGENT: Source = { channel: "agent" };

/** Refreshes the projections after a change. The change is already safe in the log, so nothing here may fail it. */
function projected<T>(store: Store, result: T): T {
  const { onNotice } = store.options;
  try {
    for (const notice of refreshProjections(store).notices) onNotice?.(notice);
  } catch (error) {
    onNotice?.(`The Markdown projections were not refreshed: ${describeError(error)}`);
  }
  return result;
}

function projectedIfSaved(store: Store, outcome: Outcome): Outcome {
  return outcome.outcome !== "waiting" && outcome.record && isLive(outcome.record)
    ? projected(store, outcome)
    : outcome;
}

function reads(store: Store): MemoryReads {
  return {
    get: store.find,
    async show(id) {
      const record = store.find(id);
      const history = [...causalOrder(store.entries().get(record.id)?.events ?? [])];
      return { ...(await checked(store, record)), history, uses: store.uses.of(record.id) };
    },
    list: ({ limit = Number.POSITIVE_INFINITY, ...filter } = {}) => bound(listRecords(store, filter), limit),
    recall: (query, options = {}) => recall(store, query, options),
    context: (options = {}) => buildContext(store, options),
    relevant: (prompt, options = {}) => findRelevant(store, prompt, options),
    forFile: (file) => rulesFor(store, file),
    forActivity: (activity) => findTriggered(store, activity),
    rules: () => rulesInForce(store),
    uses: (id) => store.uses.of(store.find(id).id),
    planPurge: (id) => planPurge(store, id),
    purgedText: ({ since } = {}) => purgedText(store, since),
    inbox: (options) => readInbox(store, options),
    preview: (steps) => ruleOnPlan(store, steps).map(({ changes: _, ...outcome }) => outcome),
    estimateConsolidation: async (options) => (await import("./consolidate/consolidate.ts")).estimate(store, options),
    planImport: async (options = {}) => (await import("./import/plan.ts")).planImport(store, options),
    arrivals: () => findArrivals(store),
    rawMemories: store.raw.read,
    stats: () => gatherStats(store),
    problems: () => [
      ...store.global.log.read().problems,
      ...store.project.log.read().problems,
      ...store.notes.problems(),
    ],
  };
}

function proposals(store: Store): MemoryProposals {
  return {
    propose: (proposal, source = AGENT) =>
      projectedIfSaved(store, applyStep(store, { action: "add", proposal, source })),
    apply: (steps) => projected(store, writeRulings(store, ruleOnPlan(store, steps))),
    learn(message, source = {}) {
      const steps = stepsFor(message, { ...source, at: source.at ?? store.now().toISOString() });
      return steps.length > 0
        ? writeRulings(store, ruleOnPlan(store, steps)).map((outcome) => projectedIfSaved(store, outcome))
        : [];
    },
    takeBack: (message, options = {}) => takeBack(store, message, options).map((outcome) => projected(store, outcome)),
    followShared: () => followShared(store),
    consolidate: async (options) =>
      (await import("./consolidate/consolidate.ts")).consolidate(
        store,
        { ...reads(store), ...proposals(store) },
        options,
      ),
    import: (plan, { dryRun = false } = {}) => applyImport(store, plan, dryRun),
    keepRawMemory: store.raw.write,
    tidy() {
      if (!claimTidying(store)) return false;
      prune(store);
      decay(store);
      return projected(store, true);
    },
    noteUse: store.uses.note,
    note: (text, { task } = {}) => store.notes.add(text, task),
    promote: (id, source = AGENT) => projectedIfSaved(store, promote(store, id, source)),
    reinforce: (id, evidence, source = AGENT) =>
      projectedIfSaved(
        store,
        writeRulings(store, [reinforcement(store, store.find(id), evidence, source)])[0] as Outcome,
      ),
    contest: (id, reason, source = AGENT) => projected(store, contest(store, id, reason, source)),
    askToForget: (record, reason, source = AGENT) =>
      projected(store, applyStep(store, { action: "forget", record, reason, source })),
    decay: () => projected(store, decay(store)),
    prune: () => projected(store, prune(store)),
    refresh: () => refreshProjections(store),
  };
}

function verdicts(store: Store): MemoryVerdicts {
  return {
    add: (proposal) => projected(store, applyStep(store, { action: "add", proposal, source: { channel: "person" } })),
    approve: async (ids, options = {}) => projected(store, await approve(store, ids, options)),
    reject: (ids, reason) => projected(store, reject(store, ids, reason)),
    defer: (ids, days = 7) => defer(store, ids, days),
    revise: async (id, changes) => projected(store, await revise(store, id, changes)),
    merge: (id, into) => projected(store, merge(store, id, into)),
    withReceipt: (work) => withReceipt(store, work),
    undo: (receipt) => projected(store, undo(store, receipt)),
    retire: (id, reason) => projected(store, retire(store, id, reason)),
    forget: (id) => projected(store, forget(store, id)),
    purge: (id) => purge(store, id),
    share: (ids) => publish(store, ids),
    accept: (files) => projected(store, accept(store, files)),
  };
}

/** Opens a memory. Nothing is read or created until it is used, and any number of processes may have it open. */
export function openMemory(options: MemoryOptions = {}): Memory {
  const store = openStore({ ...options, workspace: workspaceOf(options) });
  return { ...reads(store), ...proposals(store), ...verdicts(store) };
}
