import { describeError, WaymarkError } from "@x/core";
import { claimKey, cleanChanges, cleanRemark, isSameClaim, newEvidence } from "../record/content.ts";
import { type Evidence, isLive, type MemoryRecord, type Proposal, type Source } from "../record/record.ts";
import type { Store } from "../store/store.ts";
import { admit } from "./admit.ts";
import { type Outcome, type Ruling, ruling } from "./outcome.ts";
import { isEcho } from "./submission.ts";
import { type Survey, surveyOf } from "./survey.ts";

/**
 * One step of a plan. A `merge` with the record's own claim adds new evidence at once; with another wording it waits,
 * and rewords the record when approved. A `contradict` supersedes the record when approved. `retire` and `forget`
 * are requests, unless they come from a person.
 */
export type Step = { source: Source } & (
  | { action: "add"; proposal: Proposal }
  | { action: "merge" | "contradict"; record: string; proposal: Proposal }
  | { action: "retire" | "forget"; record: string; reason: string }
);

/** Adds evidence that the record lacks. A person's word counts without any; memory's own lines never count. */
export function reinforcement(store: Store, record: MemoryRecord, offered: Evidence[], { channel }: Source): Ruling {
  if (!isLive(record)) return ruling("dropped", `the record is ${record.status}`, record);
  const cleaned = cleanChanges({ evidence: offered }, undefined).evidence ?? [];
  const restates = ({ excerpt }: Evidence): boolean =>
    isEcho(store, excerpt) || (channel !== "user" && claimKey(excerpt) === claimKey(record.claim));
  const evidence = newEvidence(record.evidence, cleaned).filter((item) => !restates(item));
  if (evidence.length === 0 && channel !== "person") return ruling("duplicate", "it brings no new evidence", record);
  return ruling("saved", "", record, [{ type: "reinforced", record: record.id, by: channel, evidence }]);
}

function removal(store: Store, record: MemoryRecord, step: Step & { reason: string }): Ruling {
  const by = step.source.channel;
  const action = step.action === "forget" ? "forget" : "retire";
  const reason = cleanRemark(step.reason);
  if (!isLive(record)) return ruling("dropped", `the record is ${record.status}`, record);
  if (by === "person") {
    const status = action === "forget" ? "forgotten" : "deprecated";
    return ruling("saved", "", record, [{ type: "marked", record: record.id, by, status, reason }]);
  }
  if (record.request) return ruling("duplicate", "a request is already in the inbox", record);
  const asked = store.entries().get(record.id)?.events ?? [];
  if (by !== "shared" && asked.some((event) => event.type === "requested" && event.reason === reason)) {
    return ruling("dropped", "the same request was turned down", record);
  }
  const request = { type: "requested", record: record.id, by, action, reason } as const;
  return ruling("waiting", "only a person may take a record away", record, [request]);
}

function ruleOn(store: Store, survey: Survey, step: Step): Ruling {
  if (step.action === "add") return admit(store, survey, step.proposal, step.source);
  const record = store.find(step.record);
  if ("reason" in step) return removal(store, record, step);
  const { proposal, source } = step;
  if (step.action === "contradict") return admit(store, survey, { ...proposal, supersedes: [record.id] }, source);
  return isSameClaim(proposal.claim, record.claim)
    ? reinforcement(store, record, proposal.evidence ?? [], source)
    : admit(store, survey, { ...proposal, corrects: record.id }, source);
}

/** Writes what was ruled, and gives each outcome with its record as it now stands. */
export function writeRulings(store: Store, rulings: readonly Ruling[]): Outcome[] {
  store.append(rulings.flatMap(({ changes }) => changes));
  const entries = store.entries();
  return rulings.map(({ changes, record, ...outcome }) => ({
    ...outcome,
    record: changes.length > 0 ? (entries.get(record?.id ?? "")?.record ?? record) : record,
  }));
}

/** Rules on one step and writes the result. A step that is not valid throws. */
export function applyStep(store: Store, step: Step): Outcome {
  return writeRulings(store, [ruleOn(store, surveyOf(store), step)])[0] as Outcome;
}

/** Rules on a plan's steps one by one, writing nothing. A step that is not valid is `refused`. */
export function stepRuler(store: Store): (step: Step) => Ruling {
  const survey = surveyOf(store);
  return (step) => {
    try {
      return ruleOn(store, survey, step);
    } catch (error) {
      if (!(error instanceof WaymarkError) || error.code === "newer-format") throw error;
      return ruling("refused", describeError(error).split("\n")[0] ?? "");
    }
  };
}

export function ruleOnPlan(store: Store, steps: readonly Step[]): Ruling[] {
  return steps.map(stepRuler(store));
}
