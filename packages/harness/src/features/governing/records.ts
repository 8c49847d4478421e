// The records in force, for a person who looks them over.
import { type Bounded, WaymarkError } from "@x/core";
import { hashOf } from "@x/core/internal";
import {
  type CheckedRecord,
  describeEnforcement,
  type Filter,
  type Kind,
  type MemoryRecord,
  renderPurge,
  renderPurgePlan,
  type Status,
  type Uses,
} from "@x/memory-governance";
import { describeEvent } from "@x/memory-governance/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { type Draft, draftOf, editOf } from "./drafts.ts";

const STANDINGS = {
  "in-force": ["active", "contested", "stale"],
  doubtful: ["contested", "stale"],
  unreviewed: ["candidate", "unreviewed"],
  retired: ["superseded", "deprecated", "forgotten", "rejected", "expired", "merged"],
} as const satisfies Record<string, readonly Status[]>;

export interface RecordQuery {
  words?: string;
  standing?: keyof typeof STANDINGS;
  kind?: Kind;
  level?: Filter["level"];
  /** Only those that stop something. */
  enforcing?: boolean;
  limit: number;
}

export type RecordRow = Pick<MemoryRecord, "id" | "claim" | "kind" | "status" | "scope" | "shared" | "updatedAt"> & {
  stops: string[];
  uses: Uses;
};

export type RecordDetails = CheckedRecord & {
  /** Changes whenever the record does. */
  revision: string;
  draft: Draft;
  stops: string[];
  uses: Uses;
  history: Array<{ id: string; at: string; by: string; text: string }>;
};

export type RecordChange =
  | { action: "correct"; changed: Partial<Draft> }
  | { action: "retire"; reason?: string }
  | { action: "share" }
  | { action: "purge" };

const isEnforcing = ({ enforces }: MemoryRecord): boolean => Boolean(enforces.forbids || enforces.before);

/** Newest first. With words, those that hold them as typed come first, and then what recall finds. */
export async function findRecords(libraries: WiredLibraries, query: RecordQuery): Promise<Bounded<RecordRow>> {
  const { words = "", standing = "in-force", kind, level, enforcing, limit } = query;
  const memory = await libraries.memory();
  const filter: Filter = { status: STANDINGS[standing], kind: kind && [kind], level, anyBranch: true };
  const all = memory.list(filter).items.filter((record) => !enforcing || isEnforcing(record));
  const typed = words.trim().toLowerCase();
  const literal = all.filter(({ id, claim }) => claim.toLowerCase().includes(typed) || id.startsWith(typed));
  const recalled = typed && literal.length < limit ? (await memory.recall(words, { ...filter, limit })).items : [];
  const others = new Map(all.map((record) => [record.id, record]));
  const found = [...new Set([...literal, ...recalled.flatMap(({ id }) => others.get(id) ?? [])])];
  const items = found.slice(0, limit).map(({ id, claim, kind, status, scope, shared, updatedAt, enforces }) => {
    return {
      id,
      claim,
      kind,
      status,
      scope,
      shared,
      updatedAt,
      stops: describeEnforcement(enforces),
      uses: memory.uses(id),
    };
  });
  return { items, omitted: found.length - items.length };
}

/** More evidence for the same claim does not change what a person agrees to. */
const revisionOf = (record: MemoryRecord): string => hashOf(JSON.stringify([draftOf(record), record.status]), 16);

export async function recordDetails(libraries: WiredLibraries, id: string): Promise<RecordDetails> {
  const record = await (await libraries.memory()).show(id);
  return {
    ...record,
    revision: revisionOf(record),
    draft: draftOf(record),
    stops: describeEnforcement(record.enforces),
    history: record.history.map((event) => ({ id: event.id, at: event.at, by: event.by, text: describeEvent(event) })),
  };
}

/** All that a purge would erase, for the question that comes before it. */
export async function purgePreview(libraries: WiredLibraries, id: string): Promise<string> {
  return renderPurgePlan((await libraries.memory()).planPurge(id));
}

/** Carries out a person's change, and says what happened and which record is left. Throws `refused` if it has changed since they saw it. */
export async function changeRecord(
  libraries: WiredLibraries,
  { id, revision }: { id: string; revision: string },
  change: RecordChange,
): Promise<{ text: string; id?: string }> {
  const memory = await libraries.memory();
  const record = memory.get(id);
  if (revisionOf(record) !== revision) {
    throw new WaymarkError(
      "refused",
      "This record changed while it was open, so nothing was done. It is shown as it is now.",
    );
  }
  const sharing = record.shared ? " Share it again to tell your team." : "";
  switch (change.action) {
    case "correct":
      return { id: (await memory.revise(id, editOf(record, change.changed))).id, text: `Corrected.${sharing}` };
    case "retire":
      return { id: memory.retire(id, change.reason).id, text: `Retired. Its history stays.${sharing}` };
    case "share":
      memory.share([id]);
      return { id, text: "Written to .waymark/shared/. Commit that folder to share it." };
    case "purge":
      return { text: renderPurge(memory.purge(id)) };
  }
}
