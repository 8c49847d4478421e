import { join } from "node:path";
import {
  type Anchor,
  type Clock,
  type EventLog,
  fileLogStorage,
  type LogEvent,
  type LogStorage,
  memoryLogStorage,
  type OpenOptions,
  openEventLog,
  type ResolveAnchor,
  resolveId,
  stateLogStorage,
  workspaceOf,
} from "@x/core/internal";
import { advise } from "../hints.ts";
import type { Decision, DecisionContent } from "./decision.ts";
import { isInactive } from "./status.ts";
import { shapeFault } from "./validate.ts";

/** Options of `openDecisions`. With no `cwd`, `home`, `workspace`, `dir` or `storage`, everything stays in memory. */
export interface DecisionsOptions extends OpenOptions {
  /** The folder of the log. By default `decisions` in the workspace's `stateDir`. */
  dir?: string;
  storage?: LogStorage;
  /** Checks an anchor. It is called only for decisions that have one. */
  resolveAnchor?: ResolveAnchor;
  /** Anchors to the code as it is now, for `reanchor`. */
  renewAnchor?: (anchor: Anchor) => Anchor | undefined | Promise<Anchor | undefined>;
  clock?: Clock;
}

export type DecisionEvent = LogEvent & { decision: string } & (
    | { type: "recorded"; content: DecisionContent; importKey?: string }
    | { type: "forgotten"; importKey?: string }
    | { type: "shared"; revisions: string[] }
  );

export interface State {
  /** Newest first. */
  decisions: Map<string, Decision>;
  forgotten: Set<string>;
  /** Decision ids by the digest of their import key. */
  imported: Map<string, string>;
  /** The shared revisions that were written or accepted, by decision. */
  revisions: Map<string, string[]>;
  /** Each decision's latest event. */
  heads: Map<string, string>;
}

export interface Store {
  options: DecisionsOptions;
  log: EventLog<DecisionEvent>;
  now(): Date;
  /** The same object until the log changes. */
  state(): State;
  find(id: string): Decision;
  /** The parents of an event that builds on these decisions. */
  after(...ids: string[]): string[];
}

function eventFault({ type, decision, content, revisions }: Record<string, unknown>): string | undefined {
  if (typeof decision !== "string") return "no decision id";
  if (type === "recorded") return shapeFault(content);
  if (type === "shared") return Array.isArray(revisions) ? undefined : "no revisions";
  return type === "forgotten" ? undefined : "unknown type of event";
}

/**
 * Events in an order that replicas agree on, wherever a merge or an erasure has put them in the file: by time, but each
 * after the events of its own decision that it built on.
 */
function inOrder(events: readonly DecisionEvent[]): DecisionEvent[] {
  const byId = new Map(events.map((event) => [event.id, event]));
  const ordered = new Set<DecisionEvent>();
  for (const event of events.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    const chain = new Set([event]);
    for (const { parents, decision } of chain) {
      for (const parent of parents.flatMap((id) => byId.get(id) ?? [])) {
        if (parent.decision === decision && !ordered.has(parent)) chain.add(parent);
      }
    }
    for (const each of [...chain].reverse()) ordered.add(each);
  }
  return [...ordered];
}

/** The state of all decisions. Forgetting wins wherever it stands in the log, so two histories can be joined in any order. */
export function fold(events: readonly DecisionEvent[]): State {
  const state: State = {
    decisions: new Map(),
    forgotten: new Set(),
    imported: new Map(),
    revisions: new Map(),
    heads: new Map(),
  };
  const contents = new Map<string, DecisionContent>();
  for (const event of inOrder(events)) {
    const id = event.decision;
    state.heads.set(id, event.id);
    if (event.type === "shared") state.revisions.set(id, [...(state.revisions.get(id) ?? []), ...event.revisions]);
    else if (event.importKey) state.imported.set(event.importKey, id);
    if (event.type === "recorded") contents.set(id, event.content);
    if (event.type === "forgotten") state.forgotten.add(id);
  }
  const kept = [...contents].filter(([id]) => !state.forgotten.has(id)).reverse();
  for (const [id, content] of kept.sort(([, a], [, b]) => Date.parse(b.at) - Date.parse(a.at))) {
    const status = isInactive(content.source?.status) ? "inactive" : "current";
    state.decisions.set(id, { ...content, id, status, supersededBy: [], shared: state.revisions.has(id) });
  }
  for (const { id, supersedes } of state.decisions.values()) {
    for (const earlier of supersedes.flatMap((other) => (other !== id && state.decisions.get(other)) || [])) {
      earlier.status = "superseded";
      earlier.supersededBy.push(id);
    }
  }
  return state;
}

function storageOf({ storage, dir, workspace }: DecisionsOptions): LogStorage {
  if (storage) return storage;
  if (dir) return fileLogStorage(join(dir, "events.jsonl"));
  return workspace ? stateLogStorage(workspace, "decisions/events.jsonl") : memoryLogStorage();
}

export function openStore(given: DecisionsOptions): Store {
  const options = { ...given, workspace: workspaceOf(given) };
  const { clock = () => new Date() } = options;
  const log = openEventLog<DecisionEvent>({
    storage: storageOf(options),
    format: "decisions",
    version: 1,
    check: eventFault,
    clock,
  });
  let folded: { from: unknown; state: State } | undefined;

  function state(): State {
    const content = log.read();
    if (folded?.from !== content) folded = { from: content, state: fold(content.events) };
    return folded.state;
  }

  return {
    options,
    log,
    now: clock,
    state,
    find(given) {
      const { decisions } = state();
      return decisions.get(
        resolveId(given, decisions.keys(), "decision", advise({ kind: "decisions.list" })),
      ) as Decision;
    },
    after: (...ids) => ids.flatMap((id) => state().heads.get(id) ?? []),
  };
}
