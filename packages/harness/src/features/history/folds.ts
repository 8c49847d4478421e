// Finished turns that are folded: keeping what leaves, finding the same folds again later, and applying them.
import { byteLength, hashOf } from "@x/core/internal";
import type { AssistantTurn, Batch, Exchange, HistoryMessage, Survey, SurveyedTurn, UserTurn } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import type { StoredFold } from "../../conversation/state.ts";
import { keepResult } from "../output/kept-results.ts";
import { takenOut } from "../output/originals.ts";
import { foldRecord } from "./fold-record.ts";
import { foldedText } from "./fold-text.ts";
import { keepImages } from "./stubs.ts";

/** One turn's fold, as it applies to the history in hand. */
export interface Fold {
  stored: StoredFold;
  exchanges: Exchange[];
  /** The places of the messages that are left out, and of the replies that lose their reasoning. */
  dropped: number[];
  unreasoned: number[];
  /** It stands where the first of the dropped messages did. */
  record?: UserTurn;
}

type Keeper = Pick<Agent, "libraries" | "state">;

const LABEL = "a folded turn";

const resultsOf = (exchanges: readonly Exchange[]): HistoryMessage[] =>
  exchanges.flatMap(({ calls }) => calls.flatMap(({ result }) => result?.message ?? []));

/** The results that stay are no part of it, since a host may store their stubs in its own history later. */
function fingerprint(turn: SurveyedTurn, exchanges: readonly Exchange[], messages: readonly HistoryMessage[]): string {
  const said = turn.exchanges.flatMap(({ replies, calls }) => [
    ...replies.map((index) => messages[index]?.text),
    ...calls.map(({ call }) => call.id),
  ]);
  return hashOf([...said, ...resultsOf(exchanges).map(({ text }) => text)].join("\n"), 8);
}

/** A turn's closing reply loses its reasoning. One that makes calls does only if the provider requires that. */
function losesThinking(
  exchange: Exchange,
  { dropsThinking }: StoredFold,
  messages: readonly HistoryMessage[],
): boolean {
  const { calls, replies, holdsMore } = exchange;
  if (!holdsMore) return dropsThinking === true || calls.length === 0;
  // OpenAI takes the calls of its own tools only with the reasoning that led to them. Only signed reasoning is ever bound.
  return dropsThinking === true && replies.some((index) => (messages[index] as AssistantTurn).isSigned);
}

/** The text of a fold's capture. */
function textOf(
  { libraries }: Keeper,
  turn: SurveyedTurn,
  exchanges: Exchange[],
  messages: readonly HistoryMessage[],
): Promise<string> {
  const withReplies = turn.exchanges.filter((exchange) => exchanges.includes(exchange) || exchange.calls.length === 0);
  return foldedText(libraries, withReplies, messages);
}

function foldOf(agent: Keeper, turn: SurveyedTurn, stored: StoredFold, messages: readonly HistoryMessage[]): Fold {
  const { capture, kept } = stored;
  const exchanges = turn.exchanges.filter((_, at) => !kept.includes(at));
  const results = exchanges.flatMap(({ calls }) => calls.flatMap(({ result }) => result ?? []));
  const dropped = [...exchanges.flatMap(({ replies }) => replies), ...results.map(({ index }) => index)];
  const staying = turn.exchanges.filter(
    (exchange, at) => kept.includes(at) && losesThinking(exchange, stored, messages),
  );
  const fold: Fold = { stored, exchanges, dropped, unreasoned: staying.flatMap(({ replies }) => replies) };
  if (!capture) return fold;
  for (const { message } of results) keepImages(agent.libraries, message);
  // The capture may since have expired, or be on another server.
  takenOut(agent).set(capture, async () => ({
    label: LABEL,
    text: await textOf(agent, turn, exchanges, messages),
    isMasked: true,
  }));
  return {
    ...fold,
    record: { id: `folded ${stored.turn}`, role: "user", text: foldRecord(exchanges, capture), typed: false },
  };
}

/** The fold that was stored for a turn, if this is still the very turn that was folded. */
export function recallFold(
  agent: Keeper,
  turn: SurveyedTurn,
  stored: StoredFold | undefined,
  messages: readonly HistoryMessage[],
): Fold | undefined {
  if (!stored) return undefined;
  const exchanges = turn.exchanges.filter((_, at) => !stored.kept.includes(at));
  return fingerprint(turn, exchanges, messages) === stored.hash ? foldOf(agent, turn, stored, messages) : undefined;
}

/** Keeps what a batch folds, and gives each turn's new fold. It throws if something cannot be kept. */
export async function makeFolds(
  agent: Keeper,
  {
    survey,
    messages,
    folds,
  }: { survey: Survey; messages: readonly HistoryMessage[]; folds: ReadonlyMap<SurveyedTurn, Fold> },
  batch: Batch,
): Promise<Map<SurveyedTurn, Fold>> {
  const made = new Map<SurveyedTurn, Fold>();
  for (const turn of survey.turns.slice(0, -1)) {
    const before = folds.get(turn);
    const going = batch.folds.find((fold) => fold.turn === turn)?.exchanges ?? [];
    const dropsThinking = batch.dropsThinking || before?.stored.dropsThinking;
    if (going.length === 0 && Boolean(dropsThinking) === Boolean(before?.stored.dropsThinking)) continue;

    const gone = new Set([...(before?.exchanges ?? []), ...going]);
    const exchanges = turn.exchanges.filter((exchange) => gone.has(exchange));
    const text = going.length > 0 && (await textOf(agent, turn, exchanges, messages));
    const stored: StoredFold = {
      turn: messages[turn.start]?.id ?? "",
      hash: fingerprint(turn, exchanges, messages),
      kept: turn.exchanges.flatMap((exchange, at) => (gone.has(exchange) ? [] : at)),
      capture: text
        ? await keepResult(agent.libraries, { label: LABEL, text }, { isMasked: true })
        : before?.stored.capture,
      dropsThinking: dropsThinking || undefined,
    };
    made.set(turn, foldOf(agent, turn, stored, messages));
  }
  return made;
}

/** Nothing for a reply that was only reasoning. */
function withoutThinking<M extends HistoryMessage>(message: M): M | undefined {
  if (message.role !== "assistant" || !message.thinking) return message;
  const { thinking: _, ...rest } = message as M & AssistantTurn;
  return rest.text || rest.calls?.length ? (rest as unknown as M) : undefined;
}

/** The history with these folds made in it. */
export function withFolds<M extends HistoryMessage>(
  messages: readonly M[],
  folds: Iterable<Fold>,
): Array<M | UserTurn> {
  const toSend: Array<M | UserTurn | undefined> = [...messages];
  for (const { dropped, unreasoned, record } of folds) {
    for (const index of unreasoned) toSend[index] = withoutThinking(messages[index] as M);
    for (const index of dropped) toSend[index] = undefined;
    if (record) toSend[dropped[0] as number] = { ...record };
  }
  return toSend.filter((message) => message !== undefined);
}

/** The bytes of results that a fold has newly taken out, and the bytes by which its record has grown. */
export function bytesFreed(
  fold: Fold,
  before: Fold | undefined,
  stubs: ReadonlyMap<number, string>,
): { hostBytes: number; shownBytes: number } {
  const calls = fold.exchanges.flatMap((exchange) => (before?.exchanges.includes(exchange) ? [] : exchange.calls));
  const texts = calls.flatMap(({ call, result }) => [
    JSON.stringify(call.args) ?? "",
    result ? (stubs.get(result.index) ?? result.message.text) : "",
  ]);
  const grown = byteLength(fold.record?.text ?? "") - byteLength(before?.record?.text ?? "");
  return { hostBytes: byteLength(texts.join("")), shownBytes: Math.max(0, grown) };
}
