import { newId, WaymarkError } from "@x/core";
import type { ReviewMode } from "../options.ts";
import { claimKey, cleanChanges, cleanRemark, withDefaults } from "../record/content.ts";
import {
  type Channel,
  type Content,
  isLive,
  type MemoryRecord,
  type Proposal,
  type Source,
  shortId,
} from "../record/record.ts";
import { covers } from "../record/scope.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import { foldRecord } from "../store/fold.ts";
import type { Store } from "../store/store.ts";
import { activation } from "./activate.ts";
import { type Neighbour, neighboursOf, type Related, relatedAmong } from "./neighbours.ts";
import { gistOf, relate } from "./relation.ts";
import { doubts, gravity } from "./risk.ts";
import { findSentence, type SaidSentence } from "./sentences.ts";
import { digestOf, noteClaim, type Survey } from "./survey.ts";

/** What became of a proposal or of a step in a plan. */
export interface Outcome extends Related {
  /** `saved` is in force; `waiting` is in the inbox; `duplicate` and `dropped` change nothing; `refused` was not valid. */
  outcome: "saved" | "waiting" | "duplicate" | "dropped" | "refused";
  /** The new record, or the one that made this a repeat. */
  record?: MemoryRecord;
  /** Why it was not saved. */
  reasons: string[];
}

/** An outcome, and the events that bring it about. */
export interface Ruling extends Outcome {
  changes: Change[];
}

interface Heard {
  channel: Channel;
  content: Content;
  said?: SaidSentence;
}

export function ruling(
  outcome: Outcome["outcome"],
  reason: string,
  record?: MemoryRecord,
  changes: Change[] = [],
): Ruling {
  return { outcome, record, reasons: reason ? [reason] : [], conflicts: [], similar: [], changes };
}

/** Whether text holds one of our own blocks or lines. Being recalled is never evidence. */
export function isEcho(text: string): boolean {
  return /<\/?waymark[-_ >]|\[[mn][0-9a-hjkmnp-tv-z]{7}\]\s*$/m.test(text);
}

function hear(store: Store, proposal: Proposal, source: Source): Heard {
  const fields = cleanChanges(proposal, store.branch());
  const messages = source.channel === "user" ? (source.userMessages ?? []) : [];
  const said = fields.claim ? findSentence(fields.claim, messages) : undefined;
  const quoted = fields.evidence?.some(({ kind, excerpt }) => kind === "quote" && findSentence(excerpt, messages));
  const channel = source.channel === "user" && !said && !quoted ? "agent" : source.channel;
  const { kind, topic, scope, tags, ruleType } = proposal.corrects ? store.find(proposal.corrects) : fields;
  const inherited = cleanChanges({ kind, topic, scope, tags, ruleType }, undefined);
  const content = withDefaults({ ...inherited, ...fields }, channel, store.now());
  if (!said) return { channel, content };
  const quote = { kind: "quote" as const, excerpt: said.sentence, ref: source.conversation, at: source.at };
  const own = cleanChanges(
    { claim: said.sentence, evidence: quoted ? content.evidence : [quote, ...content.evidence] },
    undefined,
  );
  return { channel, said, content: { ...content, ...own } };
}

function reasonsToWait(
  mode: ReviewMode,
  { channel, content, said }: Heard,
  related: Related,
  replaces: boolean,
): string[] {
  if (channel === "person") return [];
  const named = (records: MemoryRecord[]): string => records.map(({ id }) => shortId(id)).join(", ");
  const reasons = gravity({ claim: [content.claim, ...content.exceptions].join(" "), scope: content.scope });
  if (related.conflicts.length > 0) reasons.push(`it may contradict ${named(related.conflicts)}`);
  if (replaces) reasons.push("it changes a record");
  if (channel === "import") return [...reasons, "it was imported"];
  if (channel === "projection") return [...reasons, "it was written into a generated file"];
  if (channel === "shared") return [...reasons, "it came from another clone"];
  if (mode === "auto") return reasons;
  if (related.similar.length > 0) reasons.push(`it nearly repeats ${named(related.similar)}`);
  if (mode === "strict") return [...reasons, "strict mode reviews everything"];
  if (!said) return [...reasons, "it is not a whole sentence of the user's"];
  if (said.qualified) reasons.push("the rest of the message may change its meaning");
  // The user vouched for the sentence alone, and these would reach a prompt beside it.
  const extras = content.exceptions.length > 0 || content.scope.paths?.some((path) => /\s/.test(path));
  if (extras || content.topic.split(" ").length > 3) reasons.push("it carries words that the user did not say");
  return [...reasons, ...doubts(said.sentence)];
}

/** The record that was turned down for saying this, if there is one. */
function turnedDown(twins: MemoryRecord[], neighbours: Neighbour[]): MemoryRecord | undefined {
  const reworded = neighbours.filter(({ record, relation }) => record.status === "rejected" && relation === "repeats");
  return (
    twins.findLast(({ status }) => status !== "expired" && status !== "candidate" && !isLive({ status })) ??
    reworded[0]?.record
  );
}

/** Rules on one proposal, writing nothing. Throws if it is not valid. */
export function admit(store: Store, survey: Survey, proposal: Proposal, source: Source): Ruling {
  const importKey = proposal.importKey && digestOf(`import ${proposal.importKey}`);
  if (importKey && survey.byDigest.has(importKey)) {
    return ruling("duplicate", "it was imported before", survey.byDigest.get(importKey));
  }
  const heard = hear(store, proposal, source);
  const { channel, content } = heard;
  const [corrects] = proposal.corrects ? [replaceable(store, proposal.corrects)] : [];
  const supersedes = (proposal.supersedes ?? []).map((id) => replaceable(store, id));
  const key = claimKey(content.claim);
  const twins = survey.byClaim.get(key) ?? [];
  const neighbours = neighboursOf(survey.index, content);
  if (channel !== "person") {
    const gist = gistOf(content.claim);
    for (const record of survey.planned) {
      const relation = relate(gist, gistOf(record.claim));
      if (relation) neighbours.push({ record, relation });
    }
  }
  const related = relatedAmong(
    neighbours.filter(({ record }) => record.id !== corrects && !supersedes.includes(record.id)),
  );
  const reasons = reasonsToWait(store.options.review ?? "tiered", heard, related, !!corrects || supersedes.length > 0);

  const holding = twins.filter(({ id, scope }) => covers(scope, content.scope) && !supersedes.includes(id));
  const twin = holding.find(isLive) ?? holding.find(({ status }) => status === "candidate");
  if (twin && (isLive(twin) || reasons.length > 0)) {
    const changes: Change[] = importKey ? [{ type: "imported", record: twin.id, by: channel, importKey }] : [];
    if (channel === "person")
      changes.push(...activation(store, { ...twin, supersedes, corrects: undefined }, channel).slice(1));
    return ruling("duplicate", isLive(twin) ? "it is already remembered" : "it is already in the inbox", twin, changes);
  }
  if (channel !== "person") {
    if (isEcho(content.claim)) return ruling("dropped", "it repeats what memory itself supplied");
    if (survey.byDigest.has(digestOf(key))) return ruling("dropped", "it was purged");
    const earlier = turnedDown(twins, neighbours);
    const saidAgain = channel === "user" && Date.parse(source.at ?? "") > Date.parse(earlier?.updatedAt ?? "");
    if (earlier && !saidAgain) return ruling("dropped", `it was ${earlier.status} before`, earlier);
    if (earlier) reasons.push(`it was ${earlier.status} before`);
    if (survey.corrected.has(key)) {
      if (channel !== "user" && channel !== "projection") return ruling("dropped", "it has since been corrected");
      reasons.push("it was corrected before");
    }
    if (!corrects && survey.inAgentsFile(content.claim)) return ruling("dropped", "AGENTS.md already says so");
  }

  const waits = reasons.length > 0;
  // A candidate that now has the authority it lacked keeps its id, and takes the wording that was vouched for.
  const promoted =
    !waits && twin && (twin.scope.level === "global") === (content.scope.level === "global") ? twin : undefined;
  const { conversation, ref } = source;
  const created: Change = {
    type: "created",
    record: promoted?.id ?? newId("m", 15),
    by: channel,
    status: waits ? "candidate" : "active",
    content,
    ...((conversation || ref) && {
      source: { conversation: conversation && cleanRemark(conversation), ref: ref && cleanRemark(ref) },
    }),
    ...(waits && { reasons }),
    ...(supersedes.length > 0 && { supersedes }),
    corrects,
    importKey,
  };
  const record = foldRecord([
    { ...created, v: 1, id: "", at: store.now().toISOString(), parents: [] } as MemoryEvent,
  ]) as MemoryRecord;
  noteClaim(survey, record);
  if (importKey) survey.byDigest.set(importKey, record);
  if (waits) return { outcome: "waiting", record, reasons, ...related, changes: [created] };
  survey.planned.push(record);
  const [marked, ...effects] = activation(store, record, channel) as [Change, ...Change[]];
  const evidence = [...content.evidence, ...(promoted?.evidence ?? [])].slice(0, 32);
  const own: Change[] = promoted
    ? [{ type: "revised", record: record.id, by: channel, changes: { ...content, evidence } }, marked]
    : corrects
      ? [created, marked]
      : [created];
  return {
    outcome: "saved",
    record: corrects ? store.find(corrects) : record,
    reasons,
    ...related,
    changes: [...own, ...effects],
  };
}

function replaceable(store: Store, id: string): string {
  const record = store.find(id);
  if (record.status !== "unreviewed") return record.id;
  throw new WaymarkError("invalid", `${shortId(record.id)} is a daily note, which cannot be replaced.`, {
    hint: "Promote it or forget it.",
  });
}
