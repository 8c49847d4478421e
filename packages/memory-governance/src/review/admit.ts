import { newId } from "@x/core";
import { claimKey, MAX_LIST } from "../record/content.ts";
import { isLive, type MemoryRecord, type Proposal, type Source } from "../record/record.ts";
import { covers } from "../record/scope.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import { foldRecord } from "../store/fold.ts";
import { canExpire, type Store } from "../store/store.ts";
import { activation, supersession } from "./activate.ts";
import { gistOfRecord, type Neighbour, neighboursOf, relatedAmong } from "./neighbours.ts";
import { type Ruling, ruling } from "./outcome.ts";
import { gistOf, relate } from "./relation.ts";
import { objectionTo, reasonsToWait } from "./rules.ts";
import { type Submission, toSubmission } from "./submission.ts";
import { digestOf, noteClaim, type Survey } from "./survey.ts";

/** The records that a claim bears on, less those that it names itself. */
function neighbourhood(survey: Survey, { channel, content, corrects, supersedes }: Submission): Neighbour[] {
  const gist = gistOf(content.claim);
  // Only an unasked save can be stopped by an earlier step of the same plan.
  const planned = (channel === "person" ? [] : survey.planned).flatMap((record) => {
    const relation = relate(gist, gistOfRecord(record));
    return relation ? [{ record, relation }] : [];
  });
  const all = [...neighboursOf(survey.index, content), ...planned];
  return all.filter(({ record }) => record.id !== corrects && !supersedes.includes(record.id));
}

/** The record or candidate that already says this, wherever this would hold. */
function twinOf(survey: Survey, { channel, content, supersedes }: Submission): MemoryRecord | undefined {
  // An import is made once, so it must not rest on a proposal that will expire.
  const lasts = (twin: MemoryRecord): boolean => channel !== "import" || !canExpire(twin);
  const twins = survey.byClaim.get(claimKey(content.claim))?.filter(lasts) ?? [];
  const holding = twins.filter(({ id, scope }) => covers(scope, content.scope) && !supersedes.includes(id));
  // A candidate for every project is not the same thing as a claim about this one.
  const inSameLog = ({ scope }: MemoryRecord): boolean =>
    (scope.level === "global") === (content.scope.level === "global");
  return holding.find(isLive) ?? holding.find((twin) => twin.status === "candidate" && inSameLog(twin));
}

function repetition(
  store: Store,
  twin: MemoryRecord,
  { channel: by, supersedes }: Submission,
  importKey?: string,
): Ruling {
  const changes: Change[] = importKey ? [{ type: "imported", record: twin.id, by, importKey }] : [];
  if (by === "person") changes.push(...supersession(store, supersedes, twin.id, by));
  return ruling("duplicate", isLive(twin) ? "it is already remembered" : "it is already in the inbox", twin, changes);
}

/** The events that save a claim. A candidate that now has the authority it lacked keeps its id. */
function saving(
  store: Store,
  created: Change,
  record: MemoryRecord,
  { channel: by, content }: Submission,
  twin?: MemoryRecord,
): Change[] {
  if (twin) {
    const evidence = [...content.evidence, ...twin.evidence].slice(0, MAX_LIST);
    return [
      { type: "revised", record: twin.id, by, changes: { ...content, evidence } },
      ...activation(store, record, by),
    ];
  }
  return [
    created,
    ...(record.corrects ? activation(store, record, by) : supersession(store, record.supersedes, record.id, by)),
  ];
}

/** Rules on one proposal, writing nothing. Throws if it is not valid. */
export function admit(store: Store, survey: Survey, proposal: Proposal, source: Source): Ruling {
  const importKey = proposal.importKey && digestOf(`import ${proposal.importKey}`);
  if (importKey && survey.byDigest.has(importKey)) {
    return ruling("duplicate", "it was imported before", survey.byDigest.get(importKey));
  }
  const submission = toSubmission(store, proposal, source);
  const twin = twinOf(survey, submission);
  if (twin && isLive(twin)) return repetition(store, twin, submission, importKey);

  const neighbours = neighbourhood(survey, submission);
  const related = relatedAmong(neighbours);
  const reasons = reasonsToWait(store.options.review ?? "tiered", submission, related);
  const objection = objectionTo(submission, survey, neighbours);
  if (objection) reasons.push(objection.reason);
  const waits = reasons.length > 0;
  if (twin && waits) return repetition(store, twin, submission, importKey);
  if (objection?.final) return ruling("dropped", objection.reason, objection.record);

  const { channel: by, content, supersedes, corrects } = submission;
  const created: Change = {
    type: "created",
    record: twin?.id ?? newId("m", 15),
    by,
    status: waits ? "candidate" : "active",
    content,
    source: submission.source,
    reasons: waits ? reasons : undefined,
    supersedes: supersedes.length > 0 ? supersedes : undefined,
    corrects,
    importKey,
  };
  const unsaved = { ...created, v: 1, id: "", at: store.now().toISOString(), parents: [] } as MemoryEvent;
  const record = foldRecord([unsaved]) as MemoryRecord;
  noteClaim(survey, record);
  if (importKey) survey.byDigest.set(importKey, record);
  if (waits) return { outcome: "waiting", record, reasons, ...related, changes: [created] };
  survey.planned.push(record);
  const changes = saving(store, created, record, submission, twin);
  return { outcome: "saved", record: corrects ? store.find(corrects) : record, reasons, ...related, changes };
}
