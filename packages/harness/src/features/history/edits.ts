// The stubs and folds of one conversation: finding those of earlier batches, making new ones, and applying them all.
import { byteLength } from "@x/core/internal";
import type { Batch, HistoryMessage, Survey, SurveyedResult, SurveyedTurn, ToolTurn, UserTurn } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { captureOfCall, keepResult } from "../output/kept-results.ts";
import { restoreCaptures, takenOut } from "../output/originals.ts";
import { callReader, type Protected } from "./calls.ts";
import { bytesFreed, type Fold, makeFolds, recallFold, withFolds } from "./folds.ts";
import { type EditRecord, openEditRecord } from "./record.ts";
import { keepImages, labelOf, stubText } from "./stubs.ts";

/** A result that has just been replaced. `id` is its message's. */
export interface NewStub {
  id: string;
  text: string;
  capture: string;
}

/** A history, with the edits that have been made in it. Stubs go by their place. */
export interface Edited {
  editor: Editor;
  messages: readonly HistoryMessage[];
  survey: Survey;
  stubs: Map<number, string>;
  folds: Map<SurveyedTurn, Fold>;
}

export type Keeper = Pick<Agent, "id" | "libraries" | "host" | "state">;

interface Editor {
  surveyOf(messages: readonly HistoryMessage[]): Survey;
  record: EditRecord;
  /** The stub of each result that has been looked at, or `null` if it has none. */
  stubs: WeakMap<SurveyedResult, string | null>;
  /** The same for each finished turn's fold. */
  folds: WeakMap<SurveyedTurn, Fold | null>;
}

const editorOf = perAgent<{ editor?: Editor }>(() => ({}));

async function openEditor(agent: Keeper, protect: Protected | undefined): Promise<Editor> {
  const { createSurveyor } = await import("@x/handoff");
  const surveyOf = createSurveyor({ factsOf: await callReader(agent.libraries, protect) });
  return { surveyOf, record: openEditRecord(agent), stubs: new WeakMap(), folds: new WeakMap() };
}

/** The stub for a result that was kept before. Its capture and images may since have expired, or be on another server. */
function recallStub(agent: Keeper, { message, call }: SurveyedResult, capture: string): string {
  takenOut(agent).set(capture, () => ({ label: labelOf(call), text: message.text, call }));
  keepImages(agent.libraries, message);
  return stubText(agent.libraries, message, call, capture);
}

function stubsIn(agent: Keeper, { record, stubs }: Editor, survey: Survey): Edited["stubs"] {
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

function foldsIn(agent: Keeper, editor: Editor, survey: Survey, messages: readonly HistoryMessage[]): Edited["folds"] {
  const found = new Map<SurveyedTurn, Fold>();
  for (const turn of survey.turns.slice(0, -1)) {
    let fold = editor.folds.get(turn);
    if (fold === undefined) {
      const stored = editor.record.foldFor(messages[turn.start]?.id ?? "");
      fold = recallFold(agent, turn, stored, messages) ?? null;
      editor.folds.set(turn, fold);
    }
    if (fold) found.set(turn, fold);
  }
  return found;
}

/** Surveys a history, and finds the edits of earlier batches in it. It throws for a malformed history. */
export async function recallEdits(
  agent: Keeper,
  messages: readonly HistoryMessage[],
  protect?: Protected,
): Promise<Edited> {
  const kept = editorOf(agent);
  if (kept.editor?.record.isOutdated()) kept.editor = undefined;
  kept.editor ??= await openEditor(agent, protect);
  const { editor } = kept;
  const survey = editor.surveyOf(messages);
  return {
    editor,
    messages,
    survey,
    stubs: stubsIn(agent, editor, survey),
    folds: foldsIn(agent, editor, survey, messages),
  };
}

async function keepForStub(agent: Keeper, result: SurveyedResult, { results }: Survey): Promise<string> {
  const { message, call } = result;
  const isIdReused = results.some((other) => other !== result && other.message.callId === message.callId);
  const known = message.capture ?? (isIdReused ? undefined : captureOfCall(agent, message.callId));
  if (known) await restoreCaptures(agent, (id) => id === known);
  return keepResult(agent.libraries, { label: labelOf(call), text: message.text, capture: known }, { call });
}

/** Keeps all that a batch takes out, and records it. If either fails it throws, and `edited` is as it was. */
export async function addBatch(agent: Keeper, edited: Edited, batch: Batch): Promise<NewStub[]> {
  const { editor, survey } = edited;
  const kept = [];
  for (const result of batch.results) {
    const capture = await keepForStub(agent, result, survey);
    kept.push({ result, message: result.message, capture, text: recallStub(agent, result, capture) });
  }
  const folds = await makeFolds(agent, edited, batch);
  const storedFolds = [...folds.values()].map(({ stored }) => stored);
  editor.record.addBatch(kept, storedFolds, survey.replies);

  const freed = [];
  for (const { result, message, text } of kept) {
    freed.push({ hostBytes: byteLength(message.text), shownBytes: byteLength(text) });
    editor.stubs.set(result, text);
    edited.stubs.set(result.index, text);
  }
  for (const [turn, fold] of folds) {
    if (fold.record) freed.push(bytesFreed(fold, edited.folds.get(turn), edited.stubs));
    editor.folds.set(turn, fold);
    edited.folds.set(turn, fold);
  }
  const captures = await agent.libraries.captures();
  for (const bytes of freed) captures.ledger.record({ kind: "trimmed", ...bytes });
  // The agent no longer sees a command's last run, so its next one must get a full digest.
  captures.resetReader(agent.id);
  return kept.map(({ message, text, capture }) => ({ id: message.id, text, capture }));
}

function withStub<M extends HistoryMessage>(message: M, text: string): M {
  const { images: _, ...rest } = message as M & Pick<ToolTurn, "images">;
  return { ...rest, text } as M;
}

/** The history to send. */
export function withEdits<M extends HistoryMessage>(
  messages: readonly M[],
  { stubs, folds }: Edited,
): Array<M | UserTurn> {
  const stubbed = [...messages];
  for (const [index, text] of stubs) stubbed[index] = withStub(messages[index] as M, text);
  return withFolds(stubbed, folds.values());
}
