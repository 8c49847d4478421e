// The step before each request: old tool results become stubs, in batches that pay for themselves.
import { byteLength, describeError } from "@x/core/internal";
import type { CachePrices, HistoryMessage, Survey, SurveyedResult, ToolTurn } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { captureOfCall, keepResult } from "../output/kept-results.ts";
import { restoreCaptures, stubbedResults } from "../output/originals.ts";
import { callReader, type Protected } from "./calls.ts";
import { adviseOnPause } from "./pause.ts";
import { openStubRecord, type StubRecord } from "./record.ts";
import { keepImages, labelOf, stubText } from "./stubs.ts";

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
  /** The model's id. Some models' providers reject reasoning that follows an edit, and no such edit is made. */
  model?: string;
  /** Whether the provider rejects such a request. It overrides what `model` implies. */
  bindsThinking?: boolean;
  /** The price of plain input, for the advice after a pause. */
  dollarsPerMillion?: number;
  /** Read at the first call only. */
  protect?: Protected;
}

/** A result that has just been replaced. `id` is its message's. */
export interface NewStub {
  id: string;
  text: string;
  capture: string;
}

type Preparer = Pick<Agent, "id" | "libraries" | "host" | "state" | "isChild" | "notify">;

interface Editor {
  surveyOf(messages: readonly HistoryMessage[]): Survey;
  record: StubRecord;
  /** The stub of each result that has been looked at, or `null` if it has none. */
  stubs: WeakMap<SurveyedResult, string | null>;
}

const editorOf = perAgent<{ editor?: Editor }>(() => ({}));

async function openEditor(agent: Preparer, protect: Protected | undefined): Promise<Editor> {
  const { createSurveyor } = await import("@x/handoff");
  const surveyOf = createSurveyor({ factsOf: await callReader(agent.libraries, protect) });
  return { surveyOf, record: openStubRecord(agent), stubs: new WeakMap() };
}

/** The stub for a result that was kept before. Its capture and images may since have expired, or be on another server. */
function recallStub(agent: Preparer, { message, call }: SurveyedResult, capture: string): string {
  stubbedResults(agent).set(capture, () => ({ label: labelOf(call), text: message.text, call }));
  keepImages(agent.libraries, message);
  return stubText(agent.libraries, message, call, capture);
}

/** The stubs of earlier batches, by their place in the history. */
function stubsIn(agent: Preparer, { record, stubs }: Editor, survey: Survey): Map<number, string> {
  const found = new Map<number, string>();
  for (const result of survey.results) {
    // A history that was rewound can end with a result that the model is to see afresh.
    if (result.index > survey.lastReply) break;
    let text = stubs.get(result);
    if (text === undefined) {
      const capture = record.captureFor(result.message);
      text = capture ? recallStub(agent, result, capture) : null;
      stubs.set(result, text);
    }
    if (text !== null) found.set(result.index, text);
  }
  return found;
}

/** Keeps each result and records the batch. If either fails it throws, and nothing has been replaced. */
async function replace(
  agent: Preparer,
  editor: Editor,
  results: readonly SurveyedResult[],
  { replies, results: all }: Survey,
): Promise<NewStub[]> {
  const { libraries } = agent;
  const kept = [];
  for (const result of results) {
    const { message, call } = result;
    const isIdReused = all.some((other) => other !== result && other.message.callId === message.callId);
    const known = message.capture ?? (isIdReused ? undefined : captureOfCall(agent, message.callId));
    if (known) await restoreCaptures(agent, (id) => id === known);
    const capture = await keepResult(libraries, { label: labelOf(call), text: message.text, capture: known }, { call });
    kept.push({ result, message, capture, text: recallStub(agent, result, capture) });
  }
  editor.record.addBatch(kept, replies);
  const captures = await libraries.captures();
  for (const { result, message, text } of kept) {
    editor.stubs.set(result, text);
    captures.ledger.record({ kind: "trimmed", hostBytes: byteLength(message.text), shownBytes: byteLength(text) });
  }
  // The agent no longer sees a command's last run, so its next one must get a full digest.
  captures.resetReader(agent.id);
  return kept.map(({ message, text, capture }) => ({ id: message.id, text, capture }));
}

async function makeBatch(agent: Preparer, editor: Editor, survey: Survey, options: PrepareOptions): Promise<NewStub[]> {
  const { libraries } = agent;
  const { bindsThinking, chooseBatch } = await import("@x/handoff");
  const { USUAL_CACHE } = await import("@x/handoff/internal");
  const { record } = editor;
  const { now = libraries.clock().getTime(), cache = USUAL_CACHE, lastRequestAt = record.lastRequestAt } = options;
  if (options.lastRequestAt === undefined) record.noteRequest(now);
  const { handoff } = await libraries.config();
  const cold = options.cold || lastRequestAt === undefined || now - lastRequestAt > cache.ttlSeconds * 1000;
  const mayEdit = handoff?.trimOldOutput !== false && !agent.state.read().paused;
  const batch =
    mayEdit &&
    chooseBatch(survey, {
      ...options,
      cold,
      stubbed: new Set(stubsIn(agent, editor, survey).keys()),
      // A count from before a cut means nothing after it.
      lastBatchAt: (record.lastBatchAt ?? 0) <= survey.replies ? record.lastBatchAt : undefined,
      bindsThinking: options.bindsThinking ?? bindsThinking(options.model ?? ""),
    });
  const added = batch ? await replace(agent, editor, batch.results, survey) : [];
  if (cold && lastRequestAt !== undefined) {
    const stubs = stubsIn(agent, editor, survey);
    const removed = survey.results.reduce((all, { index, tokens }) => all + (stubs.has(index) ? tokens : 0), 0);
    const advice = await adviseOnPause(agent, { ...options, tokens: survey.tokens - removed, now, lastRequestAt });
    if (advice) agent.notify(advice);
  }
  return added;
}

function withStub<M extends HistoryMessage>(message: M, text: string): M {
  const { images: _, ...rest } = message as M & Pick<ToolTurn, "images">;
  return { ...rest, text } as M;
}

/** The history to send, and the stubs that are new in it. It throws for a malformed history. */
export async function prepareHistory<M extends HistoryMessage>(
  agent: Preparer,
  messages: readonly M[],
  options: PrepareOptions,
): Promise<{ messages: M[]; added: NewStub[] }> {
  if (!agent.libraries.has("output")) return { messages: [...messages], added: [] };
  const kept = editorOf(agent);
  if (kept.editor?.record.isOutdated()) kept.editor = undefined;
  kept.editor ??= await openEditor(agent, options.protect);
  const survey = kept.editor.surveyOf(messages);
  // Earlier stubs stay even if no more can be stored, since undoing them would be an edit too.
  const added = await makeBatch(agent, kept.editor, survey, options).catch((error) => {
    agent.notify(`Old results stay in the context, since they could not be kept: ${describeError(error)}`);
    return [];
  });
  const toSend = [...messages];
  for (const [index, text] of stubsIn(agent, kept.editor, survey)) toSend[index] = withStub(messages[index] as M, text);
  return { messages: toSend, added };
}
