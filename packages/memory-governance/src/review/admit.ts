import { newId, WaymarkError } from "@x/core/internal";
import { isSameEnforcement } from "../enforce/enforcement.ts";
import { gistOf } from "../english/relation.ts";
import { claimKey, isSameClaim, MAX_LIST, newEvidence, widenWhen } from "../record/content.ts";
import { isLive, type MemoryRecord, type Proposal, type Source, shortId } from "../record/record.ts";
import { covers } from "../record/scope.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import { foldRecord } from "../store/fold.ts";
import { canExpire, type Store } from "../store/store.ts";
import { activation, supersession } from "./activate.ts";
import { compareWith, type Neighbour, neighboursOf, relatedAmong } from "./neighbours.ts";
import { type Ruling, ruling } from "./outcome.ts";
import { objectionTo, reasonsToWait } from "./rules.ts";
import { isEcho, type Submission, toSubmission } from "./submission.ts";
import { digestOf, noteClaim, type Survey } from "./survey.ts";

/** The records that a claim bears on, less those that it names itself. */
function neighbourhood(survey: Survey, { channel, content, corrects, supersedes }: Submission): Neighbour[] {
  // Only an unasked save can be stopped by an earlier step of the same plan.
  const planned = channel === "person" ? [] : compareWith(gistOf(content.claim), survey.planned);
  const all = [...neighboursOf(survey.index, content), ...planned];
  return all.filter(({ record }) => record.id !== corrects && !supersedes.includes(record.id));
}

/** The record or candidate that already says this, wherever this would hold. */
function twinOf(survey: Survey, { channel, content, supersedes, corrects }: Submission): MemoryRecord | undefined {
  // An import is made once, so it must not rest on a proposal that will expire.
  const lasts = (twin: MemoryRecord): boolean => channel !== "import" || !canExpire(twin);
  // To the record that it corrects, even a change of case is a change.
  const isSame = ({ id, claim, enforces }: MemoryRecord): boolean =>
    id === corrects
      ? claim === content.claim && isSameEnforcement(enforces, content.enforces)
      : isSameClaim(claim, content.claim);
  const twins = survey.byClaim.get(claimKey(content.claim))?.filter(lasts).filter(isSame) ?? [];
  const holding = twins.filter(({ id, scope }) => covers(scope, content.scope) && !supersedes.includes(id));
  // A candidate for every project is not the same thing as a claim about this one.
  const inSameLog = ({ scope }: MemoryRecord): boolean =>
    (scope.level === "global") === (content.scope.level === "global");
  return holding.find(isLive) ?? holding.find((twin) => twin.status === "candidate" && inSameLog(twin));
}

/** Anyone may say when a record applies, since that puts no new words in a prompt. In strict mode only a person may. */
function widening(store: Store, record: MemoryRecord, { channel: by, content }: Submission): Change[] {
  const when = widenWhen(record.when, content.when);
  const isAllowed = by === "person" || (store.options.review !== "strict" && (by === "user" || by === "agent"));
  // Another command to come up for must not become another command to stop, unless a person says so.
  const changes = by === "person" ? { when } : { when, enforces: record.enforces };
  return when && isAllowed ? [{ type: "revised", record: record.id, by, changes }] : [];
}

/** Takes a candidate out of the inbox when whoever proposed it has thought again. */
function withdrawal(twin: MemoryRecord | undefined, { channel: by }: Submission, successor: string): Change[] {
  const isTheirs = twin?.status === "candidate" && (twin.provenance.channel === by || canExpire(twin));
  return twin && isTheirs ? [{ type: "marked", record: twin.id, by, status: "expired", successor }] : [];
}

/** The ruling on a claim whose proposer says that a record already makes it. */
function sameness(store: Store, id: string, submission: Submission, twin: MemoryRecord | undefined): Ruling {
  const record = store.find(id);
  if (!isLive(record))
    throw new WaymarkError("invalid", `${shortId(record.id)} is ${record.status}, and not in force.`);
  const offered = submission.content.evidence.filter(({ excerpt }) => !isEcho(store, excerpt));
  const evidence = newEvidence(record.evidence, offered);
  const changes = widening(store, record, submission);
  if (evidence.length > 0) changes.push({ type: "reinforced", record: record.id, by: submission.channel, evidence });
  // The user's own words stay for them to judge: a model may be wrong about what is the same.
  if (twin && canExpire(twin)) changes.push(...withdrawal(twin, submission, record.id));
  return ruling("duplicate", "it is already remembered", record, changes);
}

function repetition(store: Store, twin: MemoryRecord, submission: Submission, importKey?: string): Ruling {
  const { channel: by, supersedes } = submission;
  const changes = widening(store, twin, submission);
  if (importKey) changes.push({ type: "imported", record: twin.id, by, importKey });
  const evidence =
    by === "consolidation" && !isLive(twin) ? newEvidence(twin.evidence, submission.content.evidence) : [];
  if (evidence.length > 0) changes.push({ type: "reinforced", record: twin.id, by, evidence });
  if (by === "person") changes.push(...supersession(store, supersedes, twin.id, by));
  const origin = twin.provenance.channel === "user" ? ", from the user's own message" : "";
  const reason = isLive(twin) ? `it is already remembered${origin}` : "it is already in the inbox";
  return ruling("duplicate", reason, twin, changes);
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
  const known = proposal.sameAs ? store.find(proposal.sameAs) : twin;
  const changesEnforcement = proposal.enforces && !isSameEnforcement(known?.enforces, submission.content.enforces);
  if (known && isLive(known) && changesEnforcement && !importKey && !proposal.corrects) {
    const { claim, scope, id: corrects } = known;
    return admit(store, survey, { ...proposal, claim, scope, corrects, sameAs: undefined }, source);
  }
  if (proposal.sameAs) return sameness(store, proposal.sameAs, submission, twin);
  if (twin && isLive(twin)) return repetition(store, twin, submission, importKey);

  const neighbours = neighbourhood(survey, submission);
  const related = relatedAmong(neighbours);
  const reasons = reasonsToWait(store.options.review ?? "tiered", submission, related);
  const objection = objectionTo(submission, survey, neighbours);
  if (objection) reasons.push(objection.reason);
  const waits = reasons.length > 0;
  const { channel: by, content, supersedes, corrects } = submission;
  const id = twin && !waits ? twin.id : newId("m", 15);
  // A waiting claim that is proposed again, now with the record that it replaces, takes its own place.
  const namesMore = supersedes.some((other) => !twin?.supersedes.includes(other)) || (corrects && !twin?.corrects);
  const withdrawn = waits && namesMore ? withdrawal(twin, submission, id) : [];
  if (twin && waits && withdrawn.length === 0) {
    return { ...repetition(store, twin, submission, importKey), ...related };
  }
  if (objection?.final) return ruling("dropped", objection.reason, objection.record);

  const created: Change = {
    type: "created",
    record: id,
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
  if (waits) return { outcome: "waiting", record, reasons, ...related, changes: [created, ...withdrawn] };
  survey.planned.push(record);
  const changes = saving(store, created, record, submission, twin);
  return { outcome: "saved", record: corrects ? store.find(corrects) : record, reasons, ...related, changes };
}
