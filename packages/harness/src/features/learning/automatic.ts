// Learning that nobody asked for. It keeps to the cap, and all that it finds waits for a person.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError } from "@x/core";
import type { Consolidation } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { assign, metered, tokensOf } from "./consolidation.ts";
import { type Past, readHistory } from "./history.ts";
import { takeLease, waitingFor } from "./lease.ts";
import { eventsHere, openLedger } from "./ledger.ts";
import { type LentModel, ownModel } from "./models.ts";
import { type Hindrance, hindranceTo, IDLE_MS, tokensLeft } from "./schedule.ts";

const LOOK_EVERY_MS = 2000;
/** Room for the reply to one call, and for sorting what was found. */
const SMALL_CALL_TOKENS = 12_000;
const MAX_CALLS = 12;
const TIMEOUT_MS = 15 * 60_000;

/** Options of `harness.learning.run`. */
export interface LearnOptions {
  /** By default, the harness's `complete`. */
  model?: LentModel;
  /** A transcript. The run starts once nothing has been added to it for five minutes. */
  afterIdle?: string;
  signal?: AbortSignal;
}

/** What a run did. `busy` means that another process is at work, and `idle` that nothing new was typed. */
export interface LearningRun {
  outcome: Hindrance | "no-model" | "busy" | "idle" | "learnt" | "failed" | "cancelled";
  calls: number;
  problems: string[];
}

async function toRead(libraries: WiredLibraries, model: LentModel, { signal }: LearnOptions): Promise<Past[]> {
  const declined = eventsHere(libraries).findLast(({ type }) => type === "declined");
  const since = declined && new Date(declined.at);
  const { conversations } = await readHistory(libraries, { since, signal });
  // Outside git, a folder such as the home would take in every project below it.
  const { git, root } = libraries.workspace;
  const own = conversations.filter(({ session }) => git || session.cwd === root);
  const groups = await assign(libraries, own, { models: [model] });
  return groups.get(model) ?? [];
}

async function learnFrom(
  libraries: WiredLibraries,
  model: LentModel,
  conversations: readonly Past[],
  signal: AbortSignal | undefined,
): Promise<Consolidation> {
  // Nobody is there to see a notice, so not even a stated rule is saved at once.
  const memory = await libraries.strictMemory();
  const left = await tokensLeft(libraries);
  const result = await memory.consolidate({
    conversations,
    complete: metered(libraries, model, true),
    batchBytes: Math.min(model.batchBytes ?? 48_000, left() * 2),
    mayCall: (prompt, toSpare) =>
      tokensOf(prompt) + toSpare * SMALL_CALL_TOKENS + (1 + toSpare) * (model.overheadTokens ?? 0) <= left(),
    needsTyping: true,
    maxCalls: MAX_CALLS,
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  if (result.calls > 0) {
    const ok = result.stopped !== "model" && result.stopped !== "time";
    openLedger(libraries).append({ type: "ran", repository: libraries.workspace.id, host: model.host, ok });
  }
  return result;
}

/** Gives false at once if another process is waiting, since that one will read this conversation too. */
async function waitUntilIdle(
  libraries: WiredLibraries,
  host: string,
  file: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const endLease = takeLease(libraries.workspace, waitingFor(host));
  if (!endLease) return false;
  const timeLeft = (): number => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) + IDLE_MS - Date.now();
  try {
    // It looks again now and then, so that it ends soon after a transcript is deleted.
    while (timeLeft() > 0) await sleep(Math.min(timeLeft(), LOOK_EVERY_MS), undefined, { signal });
    return true;
  } finally {
    endLease();
  }
}

async function attemptRun(libraries: WiredLibraries, options: LearnOptions): Promise<LearningRun> {
  const nothing = (outcome: LearningRun["outcome"]): LearningRun => ({ outcome, calls: 0, problems: [] });
  const { model = ownModel(libraries), afterIdle, signal } = options;
  if (!model) return nothing("no-model");
  if (afterIdle && !(await waitUntilIdle(libraries, model.host, afterIdle, signal))) return nothing("busy");
  const hindrance = await hindranceTo(libraries, model);
  if (hindrance) return nothing(hindrance);
  const conversations = await toRead(libraries, model, options);
  if (conversations.length === 0) return nothing("idle");
  const endLease = takeLease(libraries.workspace);
  if (!endLease) return nothing("busy");
  const { calls, stopped, problems } = await learnFrom(libraries, model, conversations, signal).finally(endLease);
  if (calls === 0) return nothing(stopped ? "capped" : "idle");
  return { outcome: stopped === "model" || stopped === "time" ? "failed" : "learnt", calls, problems };
}

/** Reads what is new with a host's model, if the settings, the cap and earlier failures allow. It never throws. */
export function learnByItself(libraries: WiredLibraries, options: LearnOptions = {}): Promise<LearningRun> {
  return attemptRun(libraries, options).catch((error) =>
    options.signal?.aborted
      ? { outcome: "cancelled", calls: 0, problems: [] }
      : { outcome: "failed", calls: 0, problems: [describeError(error)] },
  );
}
