import { type Anchor, checkAnchors, DAY_MS, newId, WaymarkError } from "@x/core/internal";
import { advise } from "../hints.ts";
import { cleanChanges, cleanRemark, nextReview, withChanges, withDefaults } from "../record/content.ts";
import { type Content, isLive, type MemoryRecord, type Status, shortId } from "../record/record.ts";
import type { Change } from "../store/events.ts";
import type { Store } from "../store/store.ts";
import { activation, supersession } from "./activate.ts";
import { type Neighbour, neighboursOf, relatedAmong } from "./neighbours.ts";

/** Options of `approve`. */
export interface ApproveOptions {
  /**
   * What happens to records that a candidate may contradict: all are superseded (`replace`), or left (`keep`).
   * By default those that say the contrary are marked contested, and so come up for review.
   */
  conflicts?: "replace" | "keep";
}

const by = "person";
const isWaiting = ({ status }: MemoryRecord): boolean => status === "candidate" || status === "expired";

function marked({ id }: MemoryRecord, status: Status, reason?: string, successor?: string): Change {
  return { type: "marked", record: id, by, status, reason: reason && cleanRemark(reason), successor };
}

/** The record, if it is in force or waiting. */
export function findOpen(store: Store, id: string, done: string): MemoryRecord {
  const record = store.find(id);
  if (isLive(record) || isWaiting(record)) return record;
  const isNote = record.status === "unreviewed";
  const advice = advise(isNote ? { kind: "memory.promote", id: record.id } : { kind: "memory.add-again" });
  const state = isNote ? "a daily note" : record.status;
  throw new WaymarkError("invalid", `${shortId(record.id)} is ${state}, so it cannot be ${done}.`, advice);
}

function commit(store: Store, records: readonly MemoryRecord[], changes: readonly Change[]): MemoryRecord[] {
  store.append(changes);
  return records.map(({ id }) => {
    const record = store.find(id);
    return record.status === "merged" && record.successor ? store.find(record.successor) : record;
  });
}

async function renewed({ options }: Store, record: MemoryRecord): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const anchor of record.anchors) {
    const { freshness } = await checkAnchors([anchor], options.resolveAnchor);
    // A person's word cannot make a command pass again, so such an anchor stays out of date.
    const moved = anchor.kind !== "command" && (freshness === "changed" || freshness === "gone");
    const next = moved ? await options.renewAnchor?.(anchor) : anchor;
    if (next) anchors.push(next);
  }
  return anchors;
}

async function confirmation(store: Store, record: MemoryRecord): Promise<Change[]> {
  const changes = { anchors: await renewed(store, record), reviewAt: nextReview(record.kind, store.now()) };
  const restored = record.status === "stale" ? { confidence: Math.max(record.confidence, 0.7) } : {};
  return [{ type: "revised", record: record.id, by, changes: { ...changes, ...restored } }, marked(record, "active")];
}

/** `earlier` are the candidates that the same approval has put in force. */
function admission(
  store: Store,
  record: MemoryRecord,
  { conflicts }: ApproveOptions,
  earlier: ReadonlySet<string> = new Set(),
): Change[] {
  const named = [...record.supersedes, record.corrects];
  const others = (conflicts === "keep" ? [] : neighboursOf(store.index(), record))
    .filter((other) => !named.includes(other.record.id))
    .map(
      (other): Neighbour =>
        earlier.has(other.record.id) ? { ...other, record: { ...other.record, status: "active" } } : other,
    );
  const affected = relatedAmong(
    others.filter(({ relation }) => conflicts === "replace" || relation === "opposes"),
  ).conflicts;
  const effects = affected.map((other) =>
    conflicts === "replace"
      ? marked(other, "superseded", undefined, record.corrects ?? record.id)
      : marked(other, "contested", `${shortId(record.corrects ?? record.id)} may contradict it`),
  );
  return [...activation(store, record, by), ...effects];
}

/** Sends a decision to the decision store, and gives the events that close it here. Nothing, for any other record. */
async function filing(store: Store, record: MemoryRecord): Promise<Change[] | undefined> {
  const { decision } = record;
  const successor = decision && (await store.options.fileDecision?.({ ...record, decision }));
  if (!successor) return undefined;
  const closed = marked(record, "superseded", `it is now the decision ${shortId(successor)}`, successor);
  return [closed, ...supersession(store, record.supersedes, record.id, by)];
}

/** Says yes to what each item asks. If any id is wrong, nothing changes. */
export async function approve(store: Store, ids: readonly string[], options: ApproveOptions): Promise<MemoryRecord[]> {
  const records = [
    ...new Map(ids.map((id) => findOpen(store, id, "approved")).map((record) => [record.id, record])).values(),
  ];
  const changes: Change[] = [];
  const admitted = new Set<string>();
  for (const record of records) {
    const { request } = record;
    const filed = isWaiting(record) ? await filing(store, record) : undefined;
    if (filed) changes.push(...filed);
    else if (isWaiting(record)) {
      changes.push(...admission(store, record, options, admitted));
      if (!record.corrects) admitted.add(record.id);
    } else if (request)
      changes.push(marked(record, request.action === "forget" ? "forgotten" : "deprecated", request.reason));
    else changes.push(...(await confirmation(store, record)));
  }
  return commit(store, records, changes);
}

/** Says no: a candidate or an unreviewed record is rejected, a request is dismissed, and any other record is retired. */
export function reject(store: Store, ids: readonly string[], reason: string | undefined): MemoryRecord[] {
  const records = ids.map((id) => findOpen(store, id, "rejected"));
  const verdict = (record: MemoryRecord): Change =>
    record.request
      ? { type: "dismissed", record: record.id, by }
      : marked(record, record.reviewed ? "deprecated" : "rejected", reason);
  return commit(store, records, records.map(verdict));
}

export function defer(store: Store, ids: readonly string[], days: number): MemoryRecord[] {
  if (!(days > 0 && days <= 3650))
    throw new WaymarkError("usage", "An item can be deferred by up to 3650 days, and more than 0.");
  const until = new Date(store.now().getTime() + days * DAY_MS).toISOString();
  const records = ids.map((id) => findOpen(store, id, "deferred"));
  return commit(
    store,
    records,
    records.map(({ id }) => ({ type: "deferred", record: id, by, until })),
  );
}

/** A person's own wording or details. The result is in force. */
export async function revise(store: Store, id: string, given: Partial<Content>): Promise<MemoryRecord> {
  const record = findOpen(store, id, "revised");
  const changes = cleanChanges(given, store.branch());
  if (Object.keys(changes).length === 0)
    throw new WaymarkError("usage", "Nothing to revise: give a claim or a detail.");
  if (changes.evidence) changes.evidence = [...changes.evidence, ...record.evidence];
  const next = withChanges(record, changes);
  if ((next.scope.level === "global") !== (record.scope.level === "global")) {
    // Global records have a log of their own, so a record that crosses over is a new one.
    const content = withDefaults(cleanChanges(next, undefined), by, store.now());
    const moved = { ...next, id: newId("m", 15) };
    const supersedes = [record.id, ...record.supersedes, ...(record.corrects ? [record.corrects] : [])];
    const created: Change = { type: "created", record: moved.id, by, status: "active", content, supersedes };
    const replaced = supersession(store, supersedes.slice(1), moved.id, by);
    return commit(
      store,
      [moved],
      [created, marked(record, "superseded", undefined, moved.id), ...replaced],
    )[0] as MemoryRecord;
  }
  const revised: Change = { type: "revised", record: record.id, by, changes: cleanChanges(changes, undefined) };
  const events = isWaiting(record)
    ? [revised, ...((await filing(store, next)) ?? admission(store, next, {}))]
    : [...(await confirmation(store, record)), revised];
  return commit(store, [record], events)[0] as MemoryRecord;
}

/** Folds a candidate or a record into a record that says the same. That one keeps its wording and gains the evidence. */
export function merge(store: Store, id: string, into: string | undefined): MemoryRecord {
  const record = findOpen(store, id, "merged");
  const target = into ? store.find(into) : relatedAmong(neighboursOf(store.index(), record)).similar[0];
  if (!target || !isLive(target) || target.id === record.id) {
    throw new WaymarkError("invalid", `There is no other record in force to merge ${shortId(record.id)} into.`, {
      hint: "Name one, or approve the candidate as it is.",
    });
  }
  const reinforced: Change = { type: "reinforced", record: target.id, by, evidence: record.evidence };
  return commit(store, [target], [reinforced, marked(record, "merged", undefined, target.id)])[0] as MemoryRecord;
}
