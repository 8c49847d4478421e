import { doubtsAbout, risksOf } from "../english/risk.ts";
import type { ReviewMode } from "../options.ts";
import { claimKey, isSameClaim, statesEnforcement } from "../record/content.ts";
import { type Channel, isLive, type MemoryRecord, shortId } from "../record/record.ts";
import type { Neighbour, Related } from "./neighbours.ts";
import type { Submission } from "./submission.ts";
import { digestOf, type Survey } from "./survey.ts";

const ALWAYS_REVIEWED: Partial<Record<Channel, string>> = {
  import: "it was imported",
  consolidation: "it was found in a past conversation",
  projection: "it was written in a Markdown file, which an agent can edit too",
  shared: "it came from another clone",
};

/** Why a claim must wait for a person. It is saved at once only if there is no reason. */
export function reasonsToWait(mode: ReviewMode, submission: Submission, { conflicts, similar }: Related): string[] {
  const { channel, content, said } = submission;
  if (channel === "person") return [];
  const named = (records: MemoryRecord[]): string => records.map(({ id }) => shortId(id)).join(", ");
  // Warnings that go by words read oddly beside what the person said themselves, and such a claim waits anyway.
  const isReported = channel === "consolidation" || (submission.isClause && mode !== "auto");
  const wording = [content.claim, ...content.exceptions].join(" ");
  const reasons =
    isReported && content.scope.level !== "global" ? [] : risksOf({ claim: wording, scope: content.scope });
  if (conflicts.length > 0) reasons.push(`it may contradict ${named(conflicts)}`);
  if (submission.corrects || submission.supersedes.length > 0) reasons.push("it changes a record");
  if (statesEnforcement(content) && channel !== "consolidation")
    reasons.push("it would stop calls that its words do not plainly name");
  const origin = submission.waitsBecause ?? ALWAYS_REVIEWED[channel];
  if (origin) return [...reasons, origin];
  if (similar.length > 0) reasons.push(`it is on the same subject as ${named(similar)}`);
  if (mode === "auto") return reasons;
  if (mode !== "tiered") return [...reasons, "strict mode reviews everything"];
  if (submission.isClause) return [...reasons, "it was said in passing, and not as a rule of its own"];
  const unsaid =
    channel === "user" ? "it rewords what the user said" : "it is not a whole sentence that the user typed";
  if (!said) return [...reasons, unsaid];
  if (said.qualified) reasons.push("the rest of the message may change its meaning");
  if (said.isPassing) reasons.push("it may be meant for the present task only");
  if (said.meantFor) reasons.push(`it was meant for ${said.meantFor}, and leaves the inbox once it is there`);
  // The user vouched for the sentence alone, and these would reach a prompt beside it.
  const extras = content.exceptions.length > 0 || content.scope.paths?.some((path) => /\s/.test(path));
  if (extras || content.topic.split(" ").length > 3) reasons.push("it carries words that the user did not say");
  return [...new Set([...reasons, ...doubtsAbout(said.claim, said.isRequested)])];
}

/** Something in the past that stands against a claim. If it is `final` the claim is dropped, and otherwise it waits. */
export interface Objection {
  reason: string;
  final: boolean;
  record?: MemoryRecord;
}

/** What keeps a claim that is not a person's from coming back, or from being worth a review. */
export function objectionTo(
  submission: Submission,
  survey: Survey,
  neighbours: readonly Neighbour[],
): Objection | undefined {
  const { channel, content, saidAt } = submission;
  if (channel === "person") return undefined;
  const key = claimKey(content.claim);
  if (submission.echo) return { reason: "it repeats what memory itself supplied", final: true };
  if (survey.byDigest.has(digestOf(key))) return { reason: "it was purged", final: true };
  const isClosed = ({ status }: MemoryRecord): boolean =>
    status !== "expired" && status !== "candidate" && !isLive({ status });
  const record =
    survey.byClaim.get(key)?.findLast((other) => isClosed(other) && isSameClaim(other.claim, content.claim)) ??
    neighbours.find((other) => other.record.status === "rejected" && other.relation === "repeats")?.record;
  if (record)
    return { reason: `it was ${record.status} before`, final: !(saidAt > Date.parse(record.updatedAt)), record };
  if (survey.corrected.get(key)?.some((wording) => isSameClaim(wording, content.claim)))
    return { reason: "it has since been corrected", final: channel !== "user" && channel !== "projection" };
  return !submission.corrects && survey.isReadByAll(content.claim)
    ? { reason: "AGENTS.md already says so", final: true }
    : undefined;
}
