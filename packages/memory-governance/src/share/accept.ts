import { newId, type SharedFile, type SharedFiles } from "@x/core/internal";
import { isSameClaim } from "../record/content.ts";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import { covers } from "../record/scope.ts";
import { neighboursOf, relatedAmong } from "../review/neighbours.ts";
import type { Change } from "../store/events.ts";
import type { Store } from "../store/store.ts";
import { digestOfState, fromDocument, type SharedState, sharedFolder, syncOf } from "./document.ts";
import { stateOf } from "./publish.ts";

/** What accepting one shared file did. `waiting` is a contradiction, and `id` is then its inbox item. */
export interface Accepted {
  id: string;
  file: string;
  outcome: "added" | "updated" | "retired" | "unchanged" | "waiting";
}

type Effect = Omit<Accepted, "file"> & { changes: Change[] };
const by = "shared";

function isNew(store: Store, { id, revision, fields }: SharedFile): boolean {
  const entry = store.entries().get(id);
  if (!entry) return fields.status !== "retired";
  return entry.record !== undefined && entry.ledger === store.project && !syncOf(entry).known.has(revision);
}

export function findArrivals(store: Store): SharedFiles {
  return sharedFolder(store).arrivals(
    (file) => isNew(store, file),
    (file) => fromDocument(file, store.now()),
  );
}

function created(
  id: string,
  { supersedes, ...content }: NonNullable<SharedState>,
  file: string,
  reason?: string,
): Change & { type: "created" } {
  const status = reason ? "candidate" : "active";
  return {
    type: "created",
    record: id,
    by,
    status,
    content,
    supersedes,
    source: { ref: file },
    reasons: reason ? [reason] : [],
  };
}

/** A candidate that would take the place of a record. */
export function rivalOf(id: string, state: NonNullable<SharedState>, file: string, reason: string): Change {
  return { ...created(newId("m", 15), state, file, reason), corrects: id };
}

function addition(store: Store, { id, name }: SharedFile, state: NonNullable<SharedState>): Effect {
  const twin = store
    .records()
    .find((other) => isLive(other) && covers(other.scope, state.scope) && isSameClaim(other.claim, state.claim));
  if (twin) {
    // The team's copy takes over from a private one, so that their later corrections reach it.
    const saysMore = twin.exceptions.length + twin.anchors.length > 0 || !covers(state.scope, twin.scope);
    const [kept, folded] = twin.shared || saysMore ? [twin.id, id] : [id, twin.id];
    const evidence = kept === id ? twin.evidence : [];
    const merged: Change = { type: "marked", record: folded, by, status: "merged", successor: kept };
    return { id: kept, outcome: "unchanged", changes: [created(id, { ...state, evidence }, name), merged] };
  }
  const replaced = state.supersedes.flatMap((other) => store.entries().get(other)?.record ?? []).filter(isLive);
  const [conflict] = [...replaced, ...relatedAmong(neighboursOf(store.index(), state)).conflicts];
  const reason = conflict && `it came from another clone, and may contradict ${shortId(conflict.id)}`;
  return { id, outcome: reason ? "waiting" : "added", changes: [created(id, state, name, reason)] };
}

function update(store: Store, file: SharedFile, state: SharedState, record: MemoryRecord): Effect {
  const { id } = record;
  const { known, digest } = syncOf(store.entries().get(id));
  const local = digestOfState(record.status === "candidate" ? record : stateOf(record));
  if (local === digestOfState(state)) return { id, outcome: "unchanged", changes: [] };
  const follows = local === digest && [...known].every((revision) => file.replaces.includes(revision));
  if (!state) {
    if (follows || !isLive(record))
      return { id, outcome: "retired", changes: [{ type: "marked", record: id, by, status: "deprecated" }] };
    const reason = "another clone retired it while it was changed here";
    return { id, outcome: "waiting", changes: [{ type: "requested", record: id, by, action: "retire", reason }] };
  }
  const { claim, kind, ruleType, topic, tags, scope, exceptions, when, enforces, anchors } = state;
  const [conflict] = relatedAmong(neighboursOf(store.index(), { ...state, id })).conflicts;
  if (follows && (!conflict || claim === record.claim)) {
    const changes: Change[] = [
      {
        type: "revised",
        record: id,
        by,
        changes: { claim, kind, ruleType, topic, tags, scope, exceptions, when, enforces, anchors },
      },
    ];
    if (record.status !== "candidate") changes.push({ type: "marked", record: id, by, status: "active" });
    return { id, outcome: "updated", changes };
  }
  const reason =
    follows && conflict
      ? `it may contradict ${shortId(conflict.id)}`
      : "two clones changed this record in different ways";
  const rival = rivalOf(id, state, file.name, reason);
  return { id: rival.record, outcome: "waiting", changes: [rival] };
}

/** Takes in exactly the content given, whatever the files hold by now. */
export function accept(store: Store, files: readonly SharedFile[]): Accepted[] {
  const states = files.map((file) => ({ file, state: fromDocument(file, store.now()) }));
  // Changes to known records go first, so that a new record is not taken to contradict the one that it replaces.
  const order = ({ file }: { file: SharedFile }): number => Number(!store.entries().has(file.id));
  const accepted: Accepted[] = [];
  for (const { file, state } of states.sort((a, b) => order(a) - order(b))) {
    const record = store.entries().get(file.id)?.record;
    const effect =
      isNew(store, file) && (record ? update(store, file, state, record) : state && addition(store, file, state));
    if (!effect) continue;
    const digest = effect.outcome === "waiting" && record ? undefined : digestOfState(state);
    const revisions = [...file.replaces, file.revision];
    store.append([...effect.changes, { type: "shared", record: file.id, by, revisions, digest }]);
    accepted.push({ id: effect.id, file: file.name, outcome: effect.outcome });
  }
  return accepted;
}
