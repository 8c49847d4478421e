// The whole lifecycle in three calls, for an agent loop that someone else has written.
import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { createMasker, describeError, hashOf, newId, type ToolCall, type ToolRequest } from "@x/core/internal";
import type { TokenUsage } from "@x/handoff";
import type { Conversation } from "../conversation/conversation.ts";
import type { ConversationOptions } from "../conversation/options.ts";
import { aroundTool, describeCall, type OwnResult } from "../conversation/own-tools.ts";
import type { ConversationState } from "../conversation/state.ts";
import { reporterFor } from "../events.ts";
import { originOfResult } from "../features/exit/exit.ts";
import type { Inbox } from "../features/memory/inbox.ts";
import { purgedText } from "../features/memory/purged.ts";
import { fetchNews, sendNews } from "../features/sync.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { type Action, type TurnEnd, textFor } from "../lifecycle/actions.ts";
import { openBranch } from "./branch.ts";
import { catchUp } from "./catch-up.ts";
import { compose, hasReasoning, turnsIn } from "./compose.ts";
import type { MessageFormat } from "./format.ts";
import { countReplies, type Entry, historyReader, isReply, userTexts } from "./history.ts";
import { takeOlderRecord } from "./older-record.ts";
import type { LoopOptions, RequestFacts } from "./options.ts";
import { originalsIn } from "./originals.ts";
import { openLayer } from "./outgoing.ts";
import { openRecord } from "./record.ts";
import { type Admission, openResults } from "./results.ts";

/** A model's reply, as a loop is told of it. */
export interface Reply {
  text: string;
  /** It has calls for the app to run, so the turn goes on. Those that the provider ran do not count. */
  hasCalls: boolean;
  /** `input` counts cached tokens too. */
  usage?: Partial<TokenUsage>;
  /** The size of the context, if that is not the sum of `usage`. */
  contextTokens?: number;
  /** For a provider that gives no counts. */
  percentFull?: number;
}

/** One conversation in a loop that keeps its own history. Use each for one conversation, and one request at a time. */
export interface Loop extends AsyncDisposable {
  readonly id: string;
  /** Give the model its `tools`, and run them with its `call`. */
  readonly conversation: Conversation;
  /**
   * Before each request, with the loop's whole history. Send the `messages` that come back, and add `system` to your
   * system prompt. Do not store them: your history stays as it is.
   */
  beforeRequest<M>(
    messages: readonly M[],
    format: MessageFormat<M>,
    request?: RequestFacts,
  ): Promise<{ system: string; messages: M[] }>;
  /** After each reply. */
  afterReply(reply: Reply): Promise<void>;
  /** Runs a tool of your own under the guard and the digest. `run` may be given other arguments than the model's. */
  runTool(call: ToolRequest, run: (args: unknown) => unknown): Promise<OwnResult>;
  /** With `wholeResults`: asks whether a tool of your own may run. You run it, and keep its result as it is. */
  admit(call: ToolRequest, options?: { signal?: AbortSignal; keepsCommand?: boolean }): Promise<Admission>;
  /** Resolves once the conversation's record has been fetched. Wait for it before a `conversation.call` that comes before any request. */
  ready(signal?: AbortSignal): Promise<void>;
  /** The tokens of every reply so far. */
  readonly usage: TokenUsage;
  /** Closes the conversation, and shows the notices that are left. */
  close(): Promise<void>;
}

/** What a loop uses of its harness. The testing kit has only a conversation. */
interface Owner {
  libraries?: WiredLibraries;
  inbox?: Inbox;
}

/** Whether a result that comes before reasoning must stay. `undefined` leaves that to the model's id. */
function mayBindThinking(entries: readonly Entry[], model: string | undefined): true | undefined {
  if (!model) return true;
  // A gateway's name for a model says nothing, but the signature does.
  const isSigned = ({ parts }: Entry): boolean => parts.some((part) => part.role === "assistant" && part.isSigned);
  return !/claude/i.test(model) && entries.some(isSigned) ? true : undefined;
}

export function openLoop(
  open: (options: ConversationOptions) => Conversation,
  options: LoopOptions,
  owner: Owner = {},
): Loop {
  const { libraries } = owner;
  const { id = newId(), typed = false, toolset = "lean", kinds = {}, window } = options;
  const notify = (text: string): void => options.onNotice?.(text, {});
  const name = options.id && `${hashOf(options.id, 24)}.jsonl`;
  const file = libraries && name ? join(libraries.workspace.stateDir, "loops", name) : undefined;
  const onError = (error: unknown): void => notify(describeError(error));
  const record = openRecord({ file, expires: !libraries?.options.sync, onError });
  const branch = openBranch(record, libraries?.clock ?? (() => new Date()));
  branch.reload();

  const usage: TokenUsage = { input: 0, output: 0 };
  const readHistory = historyReader();
  let entries: readonly Entry[] = [];
  let pressure: TurnEnd["usage"];
  let waitingCut: Action[] = [];
  let isInRequest = false;
  let fetched: Promise<void> | undefined;
  let lastRequest: Promise<unknown> = Promise.resolve();
  let lastAdmission: Promise<unknown> = Promise.resolve();
  /** How many purges our texts have been checked against. */
  let purges = 0;

  const describe = (request: ToolRequest): ToolCall =>
    describeCall(request, Object.hasOwn(kinds, request.name) ? kinds[request.name] : undefined);
  const layer = openLayer(describe, (call, text) =>
    createMasker(libraries ? originOfResult(libraries, call) : { from: "data" }).mask(text),
  );

  function writeState(state: ConversationState): void {
    branch.state = state;
    // The next request may go to another process, so what a tool changes is stored at once.
    if (!isInRequest) queueMicrotask(() => isInRequest || branch.saveReply());
  }

  const conversation = open({
    ...options,
    id,
    toolset,
    state: { read: () => branch.state, write: writeState },
    userMessages: () => (typed ? userTexts(entries) : []),
    taskMessages: () => (options.child ? [] : userTexts(entries)),
    originals: () => originalsIn(entries, branch.overlay, branch.state, describe),
  });
  // What the person has chosen here holds over whatever a fetched record says.
  const modes: Parameters<Conversation["set"]>[0] = {};
  const setModes = conversation.set;
  conversation.set = (chosen) => setModes(Object.assign(modes, chosen));
  if (options.readOnly !== undefined) conversation.set({ readOnly: options.readOnly });

  const report = reporterFor(libraries?.options ?? {}, { ...options, id });
  const syncer = libraries && { libraries, isChild: options.child, notify, host: { report } };

  function show(actions: Action[]): Action[] {
    for (const action of actions) {
      if (action.type === "append" && action.to === "user") options.onNotice?.(action.text, { undo: action.undo });
    }
    return actions;
  }

  const home = (): string => libraries?.workspace.home ?? "";
  const results = openResults({ conversation, describe, show, home, isRecorded: file !== undefined });

  async function fetchRecord(signal: AbortSignal | undefined): Promise<void> {
    if (syncer) await fetchNews(syncer, signal);
    branch.reload();
    setModes(modes);
    layer.forget();
    purges = 0;
  }

  function ready(signal?: AbortSignal): Promise<void> {
    fetched ??= fetchRecord(signal).catch((error) => {
      fetched = undefined;
      throw error;
    });
    return fetched;
  }

  /** A claim may have been purged since we added it to this conversation. */
  async function dropPurged(): Promise<void> {
    if (!libraries) return;
    const { redact, fingerprints } = await purgedText(libraries, branch.state.startedAt);
    if (fingerprints.length === purges) return;
    purges = fingerprints.length;
    branch.rewrite(redact);
    layer.forget();
  }

  /** A rerun's digest leans on the last run, which this history may not hold. */
  async function forgetRuns(): Promise<void> {
    try {
      if (libraries?.has("output")) (await libraries.captures()).resetReader(id);
    } catch {
      // Nothing was kept where nothing can be written.
    }
  }

  /** Finds the history in the record. Gives how much of it is known, and what a context that has lost its past needs. */
  async function locate(signal: AbortSignal | undefined): Promise<{ seen: number; waiting: Action[] }> {
    const isFirst = fetched === undefined;
    await ready(signal);
    const isEmpty = !record.lines.some(({ type }) => type === "request");
    if (isEmpty && file) takeOlderRecord(branch, entries, home(), id);
    const knownReplies = (): number => countReplies(entries.slice(record.requestFor(entries)?.count));
    const wentOnElsewhere = !isFirst && file !== undefined && knownReplies() > 1;
    if (wentOnElsewhere) await fetchRecord(signal);

    const latest = branch.state;
    const { seen, hasForked } = branch.follow(entries);
    if (branch.state !== latest) {
      layer.forget();
      purges = 0;
    }
    const mayHaveRunElsewhere = wentOnElsewhere || (isFirst && libraries?.options.sync !== undefined);
    if (hasForked || (mayHaveRunElsewhere && seen > 0)) await forgetRuns();

    const hasUnseenPast = knownReplies() > Number(seen > 0 && isReply(entries[seen]));
    const resumed = hasUnseenPast && seen === 0 && !hasForked;
    const waiting = await conversation.start({ standing: branch.system, resumed, synced: true });
    branch.system = textFor(waiting, "system");
    if (hasForked && hasUnseenPast) {
      // The app has compacted its history, so the work goes on but the requests can no longer be counted.
      branch.state = { ...branch.state, handoff: latest.handoff, answered: undefined };
      waiting.push(...(await conversation.contextCut()));
    }
    return { seen, waiting };
  }

  async function prepareRequest<M>(given: readonly M[], format: MessageFormat<M>, facts: RequestFacts): Promise<M[]> {
    const { model, tools, signal } = facts;
    const history = readHistory(given, format);
    entries = history.entries;
    const { seen, waiting } = await locate(signal);
    const canFetch = tools?.includes("waymark_output") ?? true;
    const { edits, actions } = await catchUp(conversation, {
      entries,
      seen,
      results: options.wholeResults ? await results.digest(entries, seen, canFetch) : {},
      waiting: [...waiting, ...waitingCut.splice(0)],
      typed,
      usage: pressure,
    });
    show(actions);
    branch.edit(entries.length, edits);
    await dropPurged();

    const outgoing = layer.lay(history, branch.overlay, format, canFetch);
    const turns = turnsIn(outgoing);
    const bindsThinking = options.bindsThinking ?? mayBindThinking(entries, model);
    const foldTurns = format.withoutReasoning !== undefined || !turns.some(hasReasoning);
    const how = { foldTurns, ...options, model, bindsThinking };
    const prepared = canFetch ? await conversation.prepare(turns, how) : undefined;
    show(prepared?.actions ?? []);
    branch.saveRequest(entries, edits);
    // This runs while the model answers, so that the next request can go to any server.
    if (syncer && file) sendNews(syncer);
    return compose(outgoing, prepared?.messages ?? turns, format);
  }

  async function finishTurn(lastReply: string): Promise<void> {
    const actions = show(await conversation.turnEnd({ finished: { lastReply } }));
    waitingCut = actions.filter(({ type }) => type === "cut");
    await dropPurged();
    branch.saveReply();
    const question = actions.find((action) => action.type === "ask")?.question;
    const verdict = question && (await options.onQuestion?.(question));
    if (question && verdict && owner.inbox) notify(await owner.inbox.answer(question, verdict).catch(describeError));
  }

  async function close(): Promise<void> {
    branch.saveReply();
    show(await conversation.close());
  }

  return {
    id,
    conversation,
    usage,
    ready,
    beforeRequest(given, format, facts = {}) {
      // A request that was aborted may still be here when the next comes, and must not be given its edits.
      const request = lastRequest.then(async () => {
        isInRequest = true;
        try {
          const messages = await prepareRequest(given, format, facts);
          return { system: branch.system ?? "", messages };
        } finally {
          isInRequest = false;
        }
      });
      lastRequest = request.catch(() => {});
      return request;
    },
    async afterReply({ text, hasCalls, percentFull, contextTokens, usage: { input = 0, output = 0 } = {} }) {
      usage.input += input;
      usage.output += output;
      const tokens = contextTokens ?? input + output;
      pressure = percentFull ?? (window && tokens > 0 ? { tokens, window } : undefined);
      if (!hasCalls) await finishTurn(text);
    },
    async runTool(call, run) {
      await ready();
      return aroundTool(conversation, describe(call), run, show);
    },
    admit(request, { signal, keepsCommand } = {}) {
      // Some calls take longer to check than others, and a reply's calls must still start in their order.
      const admission = lastAdmission.then(async () => {
        await ready(signal);
        const call = describe(request);
        return results.admit(call.kind === "shell" && keepsCommand ? { ...call, keepsCommand } : call);
      });
      lastAdmission = admission.catch(() => {}).then(() => nextTick());
      return admission;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
