// A consolidation, step by step. What each step finds is stored before the next starts, so a run can stop anywhere.
import { byteLength, describeError, WaymarkError } from "@x/core/internal";
import type { Memory } from "../api.ts";
import { subjectTerms } from "../recall/terms.ts";
import { isLive, type MemoryRecord } from "../record/record.ts";
import type { Step } from "../review/plan.ts";
import type { Store } from "../store/store.ts";
import { BATCH_BYTES, batchesOf, type Excerpt, type Unread } from "./batches.ts";
import { extractByRules, isUsers } from "./by-rules.ts";
import { promptForDescriptions, RECORDS_PER_CALL, readDescriptions, undescribed } from "./describe-records.ts";
import { promptForLessons, readLessons } from "./find-lessons.ts";
import { planFrom, planRepeats } from "./merge.ts";
import { type ModelCalls, openModelCalls } from "./model-calls.ts";
import { type Mark, openProgress, type Progress } from "./progress.ts";
import { nextSorting, promptForSorting, readSorting } from "./sort-findings.ts";
import type { ConsolidateOptions, Consolidation, ConsolidationEstimate, Finding, PastConversation } from "./types.ts";

const RECORDS_SHOWN = 30;
const MAX_BAD_REPLIES = 2;
const MOST_SAMPLED = 100;

interface Run extends ModelCalls {
  store: Store;
  options: ConsolidateOptions;
  progress: Progress;
  /** Takes steps through review. A preview writes nothing. */
  carryOut(steps: Step[]): void;
}

/** Conversations on which a model has failed come last, so that they cannot hold up the others. */
function unreadBy(by: Mark["by"], conversations: readonly PastConversation[], progress: Progress): Unread[] {
  return conversations
    .map((conversation) => ({ conversation, mark: progress.markOf(conversation.id, by) }))
    .filter(({ conversation, mark }) => conversation.size > (mark.size ?? -1))
    .sort((a, b) => Number(a.mark.failed ?? false) - Number(b.mark.failed ?? false));
}

/** The records in force that share the most words with a batch. */
function recordsAbout(store: Store, batch: readonly Excerpt[]): MemoryRecord[] {
  const index = store.index();
  const counts = new Map<MemoryRecord, number>();
  const text = batch.flatMap(({ turns }) => turns.map((turn) => turn.text)).join("\n");
  for (const term of store.records().some(isLive) ? subjectTerms(text) : []) {
    for (const { record, exact } of index.lookUp(term)) {
      if (exact && isLive(record)) counts.set(record, (counts.get(record) ?? 0) + 1);
    }
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, RECORDS_SHOWN).map(([record]) => record);
}

async function readByRules(run: Run, unread: readonly Unread[]): Promise<void> {
  const findings: Finding[] = [];
  const marks: Mark[] = [];
  for (const { conversation, mark } of unread) {
    if (!run.mayGoOn()) break;
    try {
      let { line } = mark;
      for await (const turn of conversation.turns(["user"])) {
        if (turn.line > mark.line) findings.push(...extractByRules(conversation.id, turn));
        line = Math.max(line, turn.line);
      }
      marks.push({ ...mark, line, size: conversation.size });
    } catch (error) {
      run.report.problems.push(`${conversation.id} could not be read: ${describeError(error)}`);
    }
  }
  run.carryOut(planFrom(run.store, findings));
  run.progress.save(marks);
}

/** Gives false if the reply could not be used. Its conversations then stay unread. */
function takeLessons(run: Run, batch: Excerpt[], records: MemoryRecord[], text: unknown): boolean {
  const read = readLessons(text, batch, records);
  run.report.unsupported += read?.unsupported ?? 0;
  const isInvented = read && read.unsupported > 0 && read.findings.length === 0;
  const isSecondTry = batch.every(({ mark }) => mark.failed);
  if (!read || (isInvented && !isSecondTry)) {
    const fault = read ? "quoted nothing that was said" : "was not the JSON that was asked for";
    run.report.problems.push(`The model's reply ${fault}. The next run asks again.`);
    run.progress.save(batch.map(({ mark }) => ({ ...run.progress.markOf(mark.conversation, "model"), failed: true })));
    return false;
  }
  // The plan is made only now, so it takes in whatever was written while the model worked.
  run.carryOut(planFrom(run.store, read.findings));
  run.progress.save(batch.map(({ mark }) => ({ ...mark, failed: undefined })));
  return true;
}

async function readByModel(run: Run, unread: readonly Unread[]): Promise<void> {
  const { batchBytes = BATCH_BYTES, onRead } = run.options;
  const { report, progress } = run;
  const failed = new Set<string>();
  let badReplies = 0;
  for await (const excerpts of batchesOf(unread, batchBytes, (problem) => report.problems.push(problem))) {
    // A later part must not move the mark past a part that failed.
    const open = excerpts.filter(({ mark }) => !failed.has(mark.conversation));
    progress.save(open.filter(({ turns }) => turns.length === 0).map(({ mark }) => mark));
    const batch = open.filter(({ turns }) => turns.length > 0);
    if (batch.length === 0) continue;
    const records = recordsAbout(run.store, batch);
    // A run that meets its limit must still merge what it found, or the inbox would show repeats.
    const hasFindings = report.calls > 0 && nextSorting(run.store, progress.hasSeen) !== undefined;
    const reply = await run.ask(promptForLessons(batch, records), Number(hasFindings));
    if (!reply) return;
    if (takeLessons(run, batch, records, reply.text)) {
      const done = unread.filter(({ conversation }) => progress.isRead(conversation, "model")).length;
      onRead?.({ done, total: unread.length });
      continue;
    }
    for (const { mark } of batch) failed.add(mark.conversation);
    if (++badReplies === MAX_BAD_REPLIES) break;
  }
  if (badReplies > 0) report.stopped ??= "model";
}

function noteBadReply({ report }: Run): void {
  report.stopped = "model";
  report.problems.push("The model's reply was not the JSON that was asked for. The next run asks again.");
}

async function sortFindings(run: Run): Promise<void> {
  const { store, progress } = run;
  for (;;) {
    const sorting = nextSorting(store, progress.hasSeen);
    const reply = sorting && (await run.ask(promptForSorting(sorting)));
    if (!sorting || !reply) return;
    const changes = readSorting(reply.text, sorting);
    if (!changes) return noteBadReply(run);
    // A person may have ruled on some while the model worked.
    store.append(changes.filter(({ record }) => store.entries().get(record)?.record?.status === "candidate"));
    progress.noteSeen(sorting.fresh);
  }
}

function recordBatches(store: Store, progress: Progress): MemoryRecord[][] {
  const records = undescribed(store).filter((record) => !progress.hasSeen(record));
  const length = Math.ceil(records.length / RECORDS_PER_CALL);
  return Array.from({ length }, (_, at) => records.slice(at * RECORDS_PER_CALL, (at + 1) * RECORDS_PER_CALL));
}

async function describeRecords(run: Run): Promise<void> {
  for (const records of recordBatches(run.store, run.progress)) {
    const reply = await run.ask(promptForDescriptions(records));
    if (!reply) return;
    const read = readDescriptions(run.store, reply.text, records);
    if (!read) return noteBadReply(run);
    run.store.append(read.changes);
    run.carryOut(read.steps);
    run.progress.noteSeen(records);
  }
}

export async function consolidate(
  store: Store,
  memory: Pick<Memory, "apply" | "preview">,
  options: ConsolidateOptions,
): Promise<Consolidation> {
  const { conversations, complete, dryRun = false, maxCalls = 0, timeoutMs = 0 } = options;
  if (!(maxCalls >= 0 && timeoutMs >= 0))
    throw new WaymarkError("usage", "maxCalls and timeoutMs must be numbers from 0 up.");
  const progress = openProgress(store, dryRun);
  const plan: Pick<Consolidation, "steps" | "outcomes"> = { steps: [], outcomes: [] };
  function carryOut(steps: Step[]): void {
    if (steps.length === 0) return;
    plan.outcomes.push(...(dryRun ? memory.preview(steps) : memory.apply(steps)));
    plan.steps.push(...steps);
  }
  const run: Run = { ...openModelCalls(options), store, options, progress, carryOut };
  const forRules = unreadBy("rules", conversations, progress);
  const forModel = complete ? unreadBy("model", conversations, progress) : [];

  await readByRules(run, forRules);
  carryOut(planRepeats(store));
  await readByModel(run, forModel);
  if (complete && !dryRun && (run.report.calls > 0 || !options.needsTyping)) {
    await sortFindings(run);
    await describeRecords(run);
  }

  // Sorting has merged and rated the findings since they were stored.
  for (const outcome of dryRun ? [] : plan.outcomes) {
    if (outcome.outcome === "waiting") outcome.record = store.entries().get(outcome.record?.id ?? "")?.record;
  }
  const opened = new Set([...forRules, ...forModel].map(({ conversation }) => conversation));
  const isLeft = (one: PastConversation): boolean =>
    !progress.isRead(one, "rules") || (complete !== undefined && !progress.isRead(one, "model"));
  const unread = [...opened].filter(isLeft).map(({ id }) => id);
  const left = unread.length;
  const counts = { read: opened.size - left, unchanged: conversations.length - opened.size, left };
  return { dryRun, ...plan, ...run.report, conversations: counts, unread };
}

/** One that cannot be read has nothing to send. The consolidation itself reports it. */
async function hasNewTyping({ conversation, mark }: Unread): Promise<boolean> {
  try {
    for await (const turn of conversation.turns(["user"])) if (turn.line > mark.line && isUsers(turn)) return true;
    return false;
  } catch {
    return false;
  }
}

/** All of a short history, and of a long one the middle conversation in each band of sizes. */
function spreadOver(unread: readonly Unread[]): readonly Unread[] {
  if (unread.length <= MOST_SAMPLED) return unread;
  const bySize = unread.toSorted((a, b) => a.conversation.size - b.conversation.size);
  const band = bySize.length / MOST_SAMPLED;
  return Array.from({ length: MOST_SAMPLED }, (_, at) => bySize[Math.floor((at + 0.5) * band)] as Unread);
}

/** What a consolidation with a model would send, found by making its prompts, or a sample of them for a long history. */
export async function estimate(store: Store, options: ConsolidateOptions): Promise<ConsolidationEstimate> {
  const { conversations, batchBytes = BATCH_BYTES, signal } = options;
  const progress = openProgress(store, true);
  const typedIn: Unread[] = [];
  for (const unread of unreadBy("model", conversations, progress)) {
    signal?.throwIfAborted();
    if (await hasNewTyping(unread)) typedIn.push(unread);
  }
  const sample = spreadOver(typedIn);
  const sampled: number[] = [];
  for await (const batch of batchesOf(sample, batchBytes, () => {})) {
    signal?.throwIfAborted();
    sampled.push(byteLength(promptForLessons(batch, [])));
  }
  const scale = typedIn.length / (sample.length || 1);
  const records = recordBatches(store, progress);
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
  return {
    conversations: typedIn.length,
    records: records.flat().length,
    calls: records.length + Math.round(sampled.length * scale),
    bytes: sum(records.map((batch) => byteLength(promptForDescriptions(batch)))) + Math.round(sum(sampled) * scale),
  };
}
