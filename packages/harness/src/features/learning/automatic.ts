// Learning that nobody asked for. It keeps to the cap, and all that it finds waits for a person.
import { describeError } from "@x/core";
import type { Consolidation } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { assign, metered, tokensOf } from "./consolidation.ts";
import { type Past, readHistory } from "./history.ts";
import { takeLease } from "./lease.ts";
import { eventsHere, openLedger } from "./ledger.ts";
import { type LentModel, ownModel } from "./models.ts";
import { type Hindrance, hindranceTo, tokensLeft } from "./schedule.ts";

const MAX_CALLS = 12;
const TIMEOUT_MS = 15 * 60_000;

/** Options of `harness.learning.run`. */
export interface LearnOptions {
  /** By default, the harness's `complete`. */
  model?: LentModel;
  /** The ids of conversations that are under way. */
  except?: readonly string[];
  signal?: AbortSignal;
}

/** What a run did. `busy` means that another process is at work, and `idle` that nothing new was typed. */
export interface LearningRun {
  outcome: Hindrance | "no-model" | "busy" | "idle" | "learnt" | "failed" | "cancelled";
  calls: number;
  problems: string[];
}

async function toRead(libraries: WiredLibraries, model: LentModel, { except, signal }: LearnOptions): Promise<Past[]> {
  const declined = eventsHere(libraries).findLast(({ type }) => type === "declined");
  const since = declined && new Date(declined.at);
  const { conversations } = await readHistory(libraries, { exclude: except, since, signal });
  const groups = await assign(libraries, conversations, { models: [model] });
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
    mayCall: (prompt) => tokensOf(prompt) + (model.overheadTokens ?? 0) <= left(),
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

async function attemptRun(libraries: WiredLibraries, options: LearnOptions): Promise<LearningRun> {
  const nothing = (outcome: LearningRun["outcome"]): LearningRun => ({ outcome, calls: 0, problems: [] });
  const { model = ownModel(libraries), signal } = options;
  if (!model) return nothing("no-model");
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
