import { nextReview, statesEnforcement } from "../record/content.ts";
import { type Channel, isLive, type MemoryRecord } from "../record/record.ts";
import type { Change } from "../store/events.ts";
import type { Store } from "../store/store.ts";

/** The events that mark those of `ids` that are in force as superseded. */
export function supersession(store: Store, ids: readonly string[], successor: string, by: Channel): Change[] {
  const records = ids.flatMap((id) => store.entries().get(id)?.record ?? []);
  return records
    .filter((record) => record.id !== successor && isLive(record))
    .map(({ id }) => ({ type: "marked", record: id, by, status: "superseded", successor }));
}

/** The events that put a candidate in force, or apply it to the record that it corrects. */
export function activation(store: Store, candidate: MemoryRecord, by: Channel): Change[] {
  const target = store.entries().get(candidate.corrects ?? "")?.record;
  const successor = target?.id ?? candidate.id;
  const replaced = supersession(store, candidate.supersedes, successor, by);
  if (!target) return [{ type: "marked", record: candidate.id, by, status: "active" }, ...replaced];

  const { claim, kind, topic, tags, ruleType, scope, anchors, exceptions, evidence, when } = candidate;
  // Another clone's version is whole; any other correction leaves alone what it does not mention.
  const whole = candidate.provenance.channel === "shared";
  const changes = {
    claim,
    kind,
    topic,
    tags,
    ruleType,
    reviewAt: nextReview(kind, store.now()),
    ...((scope.level === "global") === (target.scope.level === "global") && { scope }),
    ...((whole || anchors.length > 0) && { anchors }),
    ...((whole || exceptions.length > 0) && { exceptions }),
    ...(when && { when }),
    ...((whole || claim === target.claim || statesEnforcement(candidate)) && { enforces: candidate.enforces }),
  };
  return [
    { type: "marked", record: candidate.id, by, status: "merged", successor },
    { type: "revised", record: target.id, by, changes },
    ...(evidence.length > 0 ? [{ type: "reinforced" as const, record: target.id, by, evidence }] : []),
    { type: "marked", record: target.id, by, status: "active" },
    ...replaced,
  ];
}
