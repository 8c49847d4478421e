// One recorded context, priced as it was and as it would have been with Waymark. The agent's path is held fixed. When a
// reply quotes something that the context would no longer have held, a request to fetch it back is charged.
import type { AssistantTurn, HistoryMessage, ToolCall } from "@x/core";
import type { CachePrices } from "@x/handoff";
import { carriedText, findQuotes, spokenText, tokensOfMessage } from "@x/handoff/internal";
import type { Conversation } from "../conversation/conversation.ts";
import type { Action } from "../lifecycle/actions.ts";
import { definitionsOf } from "../tools/tool.ts";
import { type Bill, createMeter, type Sent } from "./meter.ts";
import type { RecordedContext } from "./sources.ts";

/** Options of `play`. */
export interface PlayOptions {
  cache: CachePrices;
  /** The host lets old results be replaced. */
  editsHistory: boolean;
}

/** One context's two bills. */
export interface Played {
  without: Bill;
  with: Bill;
  /** Requests that fetched something back. */
  followUps: number;
  calls: number;
  /** Calls that were blocked. Each costs a request. */
  stops: number;
  /** The context's tokens at each recorded request. */
  sizes: Array<[without: number, withWaymark: number]>;
}

const WINDOW = 200_000;
/** A reply that only asks for something, or tries a call again. */
const SHORT_REPLY_TOKENS = 80;

type Measured = Sent & { quotes: Set<string> };

/** Measures each wording of a message once, since finding quotes is the slow part. */
function createMeasure(): (message: HistoryMessage) => Measured {
  const known = new Map<string, Measured>();
  return (message) => {
    const { id, text } = message;
    const before = known.get(id);
    if (before?.text === text) return before;
    const measured = { text, tokens: tokensOfMessage(message), quotes: findQuotes(carriedText(message)) };
    known.set(id, measured);
    return measured;
  };
}

export async function play(
  conversation: Conversation,
  recorded: RecordedContext,
  { cache, editsHistory }: PlayOptions,
): Promise<Played> {
  const { standingTokens } = recorded;
  const started = await conversation.start();
  const prompt = started.flatMap((action) => (action.type === "append" && action.to === "system" ? action.text : []));
  const ours = (prompt.join("") + JSON.stringify(definitionsOf(conversation.tools))).length / 4;
  const meters = { without: createMeter(standingTokens, cache), with: createMeter(standingTokens + ours, cache) };
  const played: Played = {
    without: meters.without.bill,
    with: meters.with.bill,
    followUps: 0,
    calls: 0,
    stops: 0,
    sizes: [],
  };
  const measure = createMeasure();
  const asRecorded: Sent[] = [];
  const history: HistoryMessage[] = [];
  const calls = new Map<string, ToolCall>();
  /** The latest recorded message that holds each quote. */
  const sources = new Map<string, HistoryMessage>();
  let now = 0;

  function apply(actions: readonly Action[], message: HistoryMessage): void {
    for (const action of actions) {
      if (action.type === "replace" && action.what === "result") message.text = action.text;
      if (action.type === "append" && action.to === "model") {
        history.push({ id: `added ${history.length}`, role: "user", text: action.text, typed: false });
      }
    }
  }

  async function nextRequest(): Promise<Measured[]> {
    const how = { now: now * 1000, window: WINDOW, standingTokens, cache };
    const { messages } = editsHistory ? await conversation.prepare(history, how) : { messages: history };
    return messages.map(measure);
  }

  /** Adds to the history a fetch of whatever the reply quotes and the request lacks, and says whether there was any. */
  function fetchMissing(reply: AssistantTurn, request: readonly Measured[]): boolean {
    const held: Array<Pick<Measured, "quotes">> = [...request];
    const fetched: HistoryMessage[] = [];
    for (const quote of findQuotes(spokenText(reply))) {
      const source = sources.get(quote);
      if (!source || held.some(({ quotes }) => quotes.has(quote))) continue;
      fetched.push(source);
      held.push({ quotes: findQuotes(carriedText(source)) });
    }
    const results = fetched.map((source) => {
      const id = `${reply.id} ${source.id}`;
      const first = source.role === "tool" ? calls.get(source.callId) : undefined;
      const call: ToolCall = first?.kind === "read" ? { ...first, id } : { id, name: "waymark_output", kind: "other" };
      return { call, result: { id, role: "tool", callId: id, text: carriedText(source) } as const };
    });
    if (results.length === 0) return false;
    history.push({ id: `${reply.id} fetch`, role: "assistant", text: "", calls: results.map(({ call }) => call) });
    history.push(...results.map(({ result }) => result));
    return true;
  }

  async function requestReply(reply: AssistantTurn, tokens: number): Promise<void> {
    let request = await nextRequest();
    if (fetchMissing(reply, request)) {
      played.followUps += 1;
      meters.with.request(request, now, SHORT_REPLY_TOKENS);
      request = await nextRequest();
    }
    const stopsBefore = played.stops;
    for (const call of reply.calls ?? []) {
      calls.set(call.id, call);
      const actions = await conversation.beforeTool(call);
      played.calls += 1;
      played.stops += Number(actions.some(({ type }) => type === "block"));
    }
    if (played.stops > stopsBefore) meters.with.request(request, now, SHORT_REPLY_TOKENS);
    played.sizes.push([meters.without.request(asRecorded, now, tokens), meters.with.request(request, now, tokens)]);
  }

  for (const { at, usage: _, ...message } of recorded.messages) {
    const tokens = tokensOfMessage(message);
    if (message.role === "assistant") await requestReply(message, tokens);
    now = Math.max(now, at || 0);
    asRecorded.push({ text: message.id, tokens });
    for (const quote of findQuotes(carriedText(message))) sources.set(quote, message);
    const kept = { ...message };
    history.push(kept);
    const { text } = message;
    if (message.role === "user") apply(await conversation.userMessage({ text, typed: message.typed === true }), kept);
    const call = message.role === "tool" && calls.get(message.callId);
    if (call)
      apply(await conversation.afterTool(call, { output: text, shown: text, exitCode: message.exitCode }), kept);
  }
  return played;
}
