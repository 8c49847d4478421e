import { clip } from "@x/core";
import { type Gist, gistOf, relate } from "../english/relation.ts";
import { withdrawnBy } from "../english/withdrawals.ts";
import { claimKey } from "../record/content.ts";
import { type Evidence, isLive, type MemoryRecord, type Source, shortId } from "../record/record.ts";
import { covers } from "../record/scope.ts";
import { gistOfRecord, neighboursOf, repeatFinder } from "../review/neighbours.ts";
import type { Step } from "../review/plan.ts";
import type { Store } from "../store/store.ts";
import type { Finding } from "./types.ts";

type Claim = Finding & { says: "claim" };
type Withdrawal = Finding & { says: "withdrawal" };
type Removal = Extract<Step, { reason: string }>;

const PROJECT = { level: "project" } as const;
const SAME_MOMENT_MS = 10 * 60_000;
const MAX_RECORDS_COMPARED = 500;

const timeOf = ({ turn }: Finding): number => Date.parse(turn.timestamp) || 0;

/** When a record was last stated, which for one that was learned late is well before it was stored. */
function statedAt({ evidence, createdAt, reviewed, updatedAt }: MemoryRecord): number {
  const said = evidence.flatMap(({ kind, at }) => (kind === "quote" && Date.parse(at ?? "")) || []);
  return said.length > 0 ? Math.max(...said) : Date.parse(reviewed ? updatedAt : createdAt);
}

const LEADS = { user: "", agent: "The agent said: ", pasted: "In text that the user pasted: " };

function evidenceOf({ quote, turn, speaker, conversation: ref }: Finding): Evidence {
  const kind = speaker === "user" ? "quote" : "note";
  return { kind, excerpt: LEADS[speaker] + quote, ref, lines: String(turn.line), at: turn.timestamp };
}

/** A model's reading is never the user's word, even when it quotes them. */
function sourceOf(finding: Finding): Source {
  const { conversation, turn } = finding;
  const place = { conversation, ref: `conversation ${conversation}, line ${turn.line}` };
  return finding.says === "claim" && finding.by === "rules" && !turn.mayBeScripted
    ? { ...place, channel: "user", userMessages: [turn.text], at: turn.timestamp }
    : { ...place, channel: "consolidation" };
}

const takenBackBy = ({ withdrawal }: Withdrawal): ((claim: Gist) => boolean) =>
  withdrawal ? withdrawnBy(withdrawal) : () => false;

/** Whether a claim is against what another chooses, as "use pnpm, not npm" is against "use npm for installs". */
function rulesOut(claim: string, other: string): boolean {
  return gistOf(claim).stances.get(gistOf(other).choice ?? "") === false;
}

/** Each claim once with all its evidence, less those that the user went on to reverse or take back. */
function latestWords(findings: readonly Finding[]): Array<{ finding: Claim; evidence: Evidence[] }> {
  const rank = (finding: Finding): number => Number(finding.speaker !== "user");
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b) || timeOf(b) - timeOf(a) || b.turn.line - a.turn.line);
  const withdrawals = findings.flatMap((finding) =>
    finding.says === "withdrawal" ? { at: timeOf(finding), takesBack: takenBackBy(finding) } : [],
  );
  const kept: Array<{ finding: Claim; evidence: Evidence[]; key: string; gist: Gist }> = [];
  for (const finding of ordered.filter((one) => one.says === "claim")) {
    const key = claimKey(finding.content.claim);
    const gist = gistOf(finding.content.claim);
    const evidence = evidenceOf(finding);
    const twin = kept.find((other) => other.key === key || relate(gist, other.gist) === "repeats");
    const reversed = kept.some(
      (other) =>
        other.finding.speaker === "user" &&
        timeOf(other.finding) > timeOf(finding) &&
        relate(gist, other.gist) === "opposes",
    );
    if (reversed || withdrawals.some(({ at, takesBack }) => at > timeOf(finding) && takesBack(gist))) continue;
    if (!twin) kept.push({ finding, evidence: [evidence], key, gist });
    else if (
      twin.evidence.length < 5 &&
      twin.evidence.every(({ ref, lines }) => ref !== evidence.ref || lines !== evidence.lines)
    )
      twin.evidence.push(evidence);
  }
  return kept;
}

/** Whether the quoted sentence is already a record or a candidate, in the user's own words. */
function wasTakenAsTyped(store: Store, { quote, conversation }: Claim): boolean {
  const quoted = claimKey(quote);
  return store
    .records()
    .filter(({ provenance }) => provenance.channel === "user" && provenance.conversation === conversation)
    .some(({ claim }) => claimKey(claim).includes(quoted) || quoted.endsWith(claimKey(claim)));
}

function stepFor(store: Store, finding: Claim, evidence: Evidence[]): Step[] {
  const { content } = finding;
  const { claim } = content;
  if (finding.by === "model" && wasTakenAsTyped(store, finding)) return [];
  const source = sourceOf(finding);
  const near = neighboursOf(store.index(), { claim, scope: PROJECT }).filter(
    ({ record }) => isLive(record) && covers(record.scope, PROJECT),
  );
  const closest = (relation: string): MemoryRecord | undefined => near.find((one) => one.relation === relation)?.record;
  const same = closest("repeats");
  const similar = closest("resembles");
  // Approving a contradiction retires the record, so another value counts only where the claim rules the old one out.
  const opposed =
    store.records().find((record) => record.id === finding.replaces && isLive(record)) ??
    closest("opposes") ??
    near.find(({ record, relation }) => relation === "differs" && rulesOut(claim, record.claim))?.record;
  // An agent that repeats what it was given is no witness, and its word challenges no record.
  if ((same || similar || opposed) && finding.speaker !== "user") return [];
  if (same) {
    // The words that were learned as they were typed are in the transcript too, and count once.
    const isHeld = ({ at }: Evidence): boolean =>
      [same.createdAt, ...same.evidence.map((held) => held.at)].some(
        (time) => Math.abs(Date.parse(time ?? "") - Date.parse(at ?? "")) < SAME_MOMENT_MS,
      );
    const fresh = evidence.filter((item) => item.kind === "quote" && !isHeld(item));
    return fresh.length > 0
      ? [{ action: "merge", record: same.id, proposal: { claim: same.claim, evidence: fresh }, source }]
      : [];
  }
  const other = opposed ?? similar;
  if (!other) return [{ action: "add", proposal: { ...content, evidence }, source }];
  if (timeOf(finding) < statedAt(other)) return [];
  return [
    {
      action: opposed ? "contradict" : "merge",
      record: other.id,
      proposal: opposed ? { ...content, evidence } : { claim, evidence },
      source,
    },
  ];
}

function retirements(live: readonly MemoryRecord[], finding: Withdrawal): Step[] {
  const takesBack = takenBackBy(finding);
  const named = live.filter((record) =>
    finding.record ? record.id === finding.record : takesBack(gistOfRecord(record)),
  );
  const reason = `the user said: ${clip(finding.quote, 300)}`;
  return named
    .filter((record) => statedAt(record) < timeOf(finding))
    .slice(0, 3)
    .map(({ id }) => ({ action: "retire", record: id, reason, source: sourceOf(finding) }));
}

/** Records that say what an older one says, wherever they hold. */
function repeats(live: readonly MemoryRecord[]): Step[] {
  const isPlain = ({ anchors, exceptions }: MemoryRecord): boolean => anchors.length + exceptions.length === 0;
  const repeatsOf = repeatFinder(live);
  return live
    .slice(-MAX_RECORDS_COMPARED)
    .filter(isPlain)
    .flatMap((record): Step[] => {
      const older = repeatsOf(record).find(
        (other) => other.createdAt + other.id < record.createdAt + record.id && covers(other.scope, record.scope),
      );
      if (!older) return [];
      const reason = `it repeats ${shortId(older.id)}`;
      return [{ action: "retire", record: record.id, reason, source: { channel: "consolidation" } }];
    });
}

/** Findings set against the records as they are now. It writes nothing. */
export function planFrom(store: Store, findings: readonly Finding[]): Step[] {
  const live = store.records().filter(isLive);
  return withoutRepeatedRequests(store, [
    ...latestWords(findings).flatMap(({ finding, evidence }) => stepFor(store, finding, evidence)),
    ...findings.flatMap((finding) => (finding.says === "withdrawal" ? retirements(live, finding) : [])),
  ]);
}

/** Requests to retire the records that repeat older ones. */
export function planRepeats(store: Store): Step[] {
  return withoutRepeatedRequests(store, repeats(store.records().filter(isLive)));
}

function withoutRepeatedRequests(store: Store, steps: readonly Step[]): Step[] {
  const wasAsked = (step: Removal): boolean =>
    (store.entries().get(step.record)?.events ?? []).some(
      (event) => event.type === "requested" && event.reason === step.reason,
    );
  // One question about each record is enough.
  const isFirst = (step: Removal): boolean =>
    steps.find(
      (other) => (other.action === "retire" || other.action === "contradict") && other.record === step.record,
    ) === step;
  return steps.filter((step) => !("reason" in step) || (isFirst(step) && !wasAsked(step)));
}
