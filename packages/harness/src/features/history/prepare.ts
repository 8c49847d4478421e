// The step before each request: old tool results become stubs and finished turns are folded, in batches that pay for
// themselves.
import { describeError } from "@x/core/internal";
import type { BatchOptions, CachePrices, HistoryMessage, UserTurn } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import type { Protected } from "./calls.ts";
import { addBatch, type Edited, type Keeper, type NewStub, recallEdits, withEdits } from "./edits.ts";
import { adviseOnPause } from "./pause.ts";

/** The request that `prepare` comes before. All of it is optional. */
export interface PrepareOptions {
  /** In milliseconds. By default, the harness's clock. */
  now?: number;
  /** The model's context window, in tokens. */
  window?: number;
  /** The host's own system prompt and tools. */
  standingTokens?: number;
  /** By default it lasts half an hour, and costs 0.1 to read and 1.25 to write. */
  cache?: CachePrices;
  /** When the provider last used its cache, in milliseconds. By default, the time of the last `prepare`. */
  lastRequestAt?: number;
  /** The cache is known to be lost, as after a change of model or a compaction. */
  cold?: boolean;
  /** The model's id. Some models' providers reject reasoning that follows an edit, so that goes too, or no edit is made. */
  model?: string;
  /** Whether the provider rejects such a request. It overrides what `model` implies. */
  bindsThinking?: boolean;
  /** The price of plain input, for the advice after a pause. */
  dollarsPerMillion?: number;
  /** No edit is made unless it frees this many tokens. */
  mustFree?: number;
  /** The host would otherwise summarise the history now, so all that can go does, in mid-turn too. */
  compacting?: boolean;
  /** Whether finished turns may be folded. They may, unless this or the `handoff.foldTurns` setting is false. */
  foldTurns?: boolean;
  /** Read at the first call only. */
  protect?: Protected;
}

type Preparer = Keeper & Pick<Agent, "isChild" | "notify">;

function editsIn({ stubs, folds }: Edited): Pick<BatchOptions, "stubbed" | "folded"> {
  const exchanges = [...folds.values()].flatMap((fold) => fold.exchanges);
  return { stubbed: new Set(stubs.keys()), folded: new Set(exchanges) };
}

async function makeBatch(agent: Preparer, edited: Edited, options: PrepareOptions): Promise<NewStub[]> {
  const { libraries } = agent;
  const { bindsThinking, chooseBatch } = await import("@x/handoff");
  const { tokensLeft, USUAL_CACHE } = await import("@x/handoff/internal");
  const { survey } = edited;
  const { record } = edited.editor;
  const { now = libraries.clock().getTime(), cache = USUAL_CACHE, lastRequestAt = record.lastRequestAt } = options;
  if (options.lastRequestAt === undefined) record.noteRequest(now);
  const { handoff } = await libraries.config();
  const cold = options.cold || lastRequestAt === undefined || now - lastRequestAt > cache.ttlSeconds * 1000;
  const mayEdit = handoff?.trimOldOutput !== false && !agent.state.read().paused;
  const batch =
    mayEdit &&
    chooseBatch(survey, {
      ...options,
      ...editsIn(edited),
      cold,
      mayFold: options.foldTurns !== false && handoff?.foldTurns !== false,
      // A count from before a cut means nothing after it.
      lastBatchAt: (record.lastBatchAt ?? 0) <= survey.replies ? record.lastBatchAt : undefined,
      bindsThinking: options.bindsThinking ?? bindsThinking(options.model ?? ""),
    });
  const added = batch ? await addBatch(agent, edited, batch) : [];
  if (cold && lastRequestAt !== undefined) {
    const tokens = tokensLeft(survey, editsIn(edited));
    const advice = await adviseOnPause(agent, { ...options, tokens, now, lastRequestAt });
    if (advice) agent.notify(advice);
  }
  return added;
}

/** The history to send, and the stubs that are new in it. It throws for a malformed history. */
export async function prepareHistory<M extends HistoryMessage>(
  agent: Preparer,
  messages: readonly M[],
  options: PrepareOptions,
): Promise<{ messages: Array<M | UserTurn>; added: NewStub[] }> {
  if (!agent.libraries.has("output")) return { messages: [...messages], added: [] };
  const edited = await recallEdits(agent, messages, options.protect);
  // Earlier edits stay even if no more can be stored, since undoing them would be an edit too.
  const added = await makeBatch(agent, edited, options).catch((error) => {
    agent.notify(`Old results stay in the context, since they could not be kept: ${describeError(error)}`);
    return [];
  });
  return { messages: withEdits(messages, edited), added };
}
