// One recorded context, priced as it was and as it would have been with Waymark. The agent's path is held fixed. When a
// reply quotes something that the context would no longer have held, a request to fetch it back is charged.
import type { AssistantTurn, HistoryMessage, ToolCall } from "@x/core";
import type { HostFacts } from "@x/core/hosts";
import { carriedText, findQuotes, spokenText, tokensOfMessage } from "@x/handoff/internal";
import type { Conversation } from "../conversation/conversation.ts";
import { slimmedFrom } from "../features/bill/savings.ts";
import type { Action } from "../lifecycle/actions.ts";
import { definitionsOf } from "../tools/tool.ts";
import { type Bill, createMeter, type Sent, type Terms } from "./meter.ts";
import type { RecordedContext } from "./sources.ts";
import { createTermsReader, type Pricing, type RecordedTerms } from "./terms.ts";

/** Options of `play`. */
export interface PlayOptions extends Pricing {
  /** The host lets the history be edited. */
  editsHistory: boolean;
  /** What else it lets Waymark do. Without it, any result can be replaced as it arrives. */
  host?: HostFacts;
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
    // A fold can take a reply's reasoning, and leave its words.
    const text = message.role === "assistant" && message.thinking ? `(reasoning) ${message.text}` : message.text;
    const { id } = message;
    const before = known.get(id);
    if (before?.text === text) return before;
    const measured = { text, tokens: tokensOfMessage(message), quotes: findQuotes(carriedText(message)) };
    known.set(id, measured);
    return measured;
  };
}

/** Sizes are estimated, so both sides are scaled by what makes the plain side come to what was really paid. */
function scaleTo(paid: NonNullable<RecordedTerms["paid"]>, played: Played): void {
  const { cost, input } = played.without;
  const sizeScale = paid.size / input || 1;
  for (const bill of [played.with, played.without]) {
    const share = bill.cost / cost || 1;
    bill.coldCost *= paid.cost / cost || 1;
    bill.cost = share * paid.cost;
    bill.dollars = share * paid.dollars;
    bill.input *= sizeScale;
    bill.peak *= sizeScale;
  }
  played.sizes = played.sizes.map(([without, withWaymark]) => [without * sizeScale, withWaymark * sizeScale]);
}

/** What Waymark adds to each request, less what it takes out of the host's own prompt. */
async function standingChange(
  conversation: Conversation,
  recorded: RecordedContext,
  host?: HostFacts,
): Promise<number> {
  const started = await conversation.start();
  const prompt = started.flatMap((action) => (action.type === "append" && action.to === "system" ? action.text : []));
  const ours = (prompt.join("") + JSON.stringify(definitionsOf(conversation.tools))).length / 4;
  return ours - (recorded.isSubagent ? 0 : slimmedFrom(host, recorded.standingTokens));
}

/** Without a `conversation`, both sides are as recorded. */
export async function play(
  conversation: Conversation | undefined,
  recorded: RecordedContext,
  options: PlayOptions,
): Promise<Played> {
  const { standingTokens } = recorded;
  const { editsHistory, host } = options;
  const change = conversation ? await standingChange(conversation, recorded, host) : 0;
  const meters = { without: createMeter(standingTokens), with: createMeter(standingTokens, change) };
  const termsOf = createTermsReader(options);
  const paid = { cost: 0, dollars: 0, size: 0 };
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

  async function nextRequest({ read, write, isCold }: Terms): Promise<Measured[]> {
    // The terms say whether the cache is cold, so its life need not be guessed.
    const cache = { read, write, ttlSeconds: Infinity };
    const how = { now: now * 1000, window: WINDOW, standingTokens, cache, cold: isCold };
    const prepared = editsHistory ? await conversation?.prepare(history, how) : undefined;
    return (prepared?.messages ?? history).map(measure);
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

  async function countStops({ calls = [] }: AssistantTurn): Promise<number> {
    let stops = 0;
    for (const call of calls) {
      const actions = (await conversation?.beforeTool(call)) ?? [];
      stops += Number(actions.some(({ type }) => type === "block"));
    }
    played.calls += calls.length;
    played.stops += stops;
    return stops;
  }

  async function requestReply(reply: AssistantTurn, recordedTerms: RecordedTerms, tokens: number): Promise<void> {
    let terms: Terms = recordedTerms;
    let request = await nextRequest(terms);
    function extraRequest(): void {
      meters.with.request(request, terms, SHORT_REPLY_TOKENS);
      terms = { ...terms, cached: Infinity, isCold: false };
    }
    if (fetchMissing(reply, request)) {
      played.followUps += 1;
      extraRequest();
      request = await nextRequest(terms);
    }
    if ((await countStops(reply)) > 0) extraRequest();
    const without = meters.without.request(asRecorded, recordedTerms, tokens);
    played.sizes.push([without.size, meters.with.request(request, terms, tokens).size]);
    const { cost, size } = recordedTerms.paid ?? without;
    paid.cost += cost;
    paid.size += size;
    paid.dollars += recordedTerms.paid?.dollars ?? 0;
  }

  async function actionsAfter(message: HistoryMessage): Promise<Action[] | undefined> {
    const { text } = message;
    if (message.role === "user") return conversation?.userMessage({ text, typed: message.typed === true });
    const call = message.role === "tool" && calls.get(message.callId);
    if (!call) return undefined;
    const result = { output: text, shown: text, exitCode: message.exitCode };
    return conversation?.afterTool(call, host?.replacesResult?.(call) === false ? undefined : result);
  }

  for (const recordedMessage of recorded.messages) {
    const { at, usage, isCopy, ...message } = recordedMessage;
    const tokens = tokensOfMessage(message);
    if (message.role === "assistant") {
      for (const call of message.calls ?? []) calls.set(call.id, call);
      const output = (options.priceOf && usage?.output) || tokens;
      if (!isCopy) await requestReply(message, termsOf(recordedMessage, now), output);
    }
    now = Math.max(now, at || 0);
    asRecorded.push({ text: message.id, tokens });
    for (const quote of findQuotes(carriedText(message))) sources.set(quote, message);
    const kept = { ...message };
    history.push(kept);
    apply((await actionsAfter(message)) ?? [], kept);
  }
  scaleTo(paid, played);
  return played;
}
