// The whole lifecycle in three calls, for an agent loop that someone else has written.
import { join } from "node:path";
import { describeError, fileState, newId, type Passages, type StateStorage, type ToolRequest } from "@x/core/internal";
import type { HistoryMessage, TokenUsage } from "@x/handoff";
import type { Conversation } from "../conversation/conversation.ts";
import type { ConversationOptions } from "../conversation/options.ts";
import { aroundTool, describeCall, type OwnResult } from "../conversation/own-tools.ts";
import type { ConversationState } from "../conversation/state.ts";
import { throughGateway } from "../features/gateway.ts";
import type { Inbox } from "../features/memory/inbox.ts";
import type { PastResult } from "../features/output/kept-results.ts";
import { type Action, type TurnEnd, textFor } from "../lifecycle/actions.ts";
import type { LoopOptions } from "./options.ts";
import { emptyOverlay, fingerprint, laidOver, type MessageFormat, type Overlay, type PlainMessage } from "./overlay.ts";

/** One conversation in a loop that keeps its own history. Use each for one conversation, and one request at a time. */
export interface Loop {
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
    request?: { model?: string },
  ): Promise<{ system: string; messages: M[] }>;
  /** After each reply. `input` counts cached tokens too. `percentFull` is for a provider that gives no counts. */
  afterReply(reply: {
    text: string;
    hasCalls: boolean;
    usage?: Partial<TokenUsage>;
    percentFull?: number;
  }): Promise<void>;
  /** Runs a tool of your own under the guard and the digest. `run` may be given other arguments than the model's. */
  runTool(call: ToolRequest, run: (args: unknown) => unknown): Promise<OwnResult>;
  /** The tokens of every reply so far. */
  readonly usage: TokenUsage;
}

/** What a loop needs of its harness. */
interface Owner {
  home: string;
  inbox?: Inbox;
  purgedText?(since?: string): Promise<Passages>;
  conversation(options: ConversationOptions): Conversation;
}

interface Saved {
  overlay: Overlay;
  system?: string;
  state: ConversationState;
}

/** The results of a turn that ends in a handoff, which the cut would lose. */
function siblingsIn(turn: readonly PlainMessage[]): PastResult[] {
  const calls = turn.flatMap((message) => (message.role === "assistant" && message.calls) || []);
  return turn.flatMap((message) => {
    const call = message.role === "tool" && calls.find(({ id }) => id === message.callId);
    const name = call && throughGateway(call).name;
    return call && name && name !== "waymark_handoff" ? [{ id: call.id, label: name, text: message.text }] : [];
  });
}

export function openLoop(owner: Owner, options: LoopOptions): Loop {
  const { id = newId(), typed = false, toolset = "lean", kinds = {}, window } = options;
  const storage: StateStorage<Saved> | undefined = options.id
    ? fileState(join(owner.home, "conversations"), `${id} loop`)
    : undefined;
  const saved: Saved = storage?.read() ?? { overlay: emptyOverlay(), state: {} };
  const usage: TokenUsage = { input: 0, output: 0 };
  let asked: string[] = [];
  let pressure: TurnEnd["usage"];

  const conversation = owner.conversation({
    ...options,
    id,
    toolset,
    state: { read: () => saved.state, write: (state) => void Object.assign(saved, { state }) },
    userMessages: () => (typed ? asked : []),
    taskMessages: () => (options.child ? [] : asked),
  });
  if (options.readOnly !== undefined) conversation.set({ readOnly: options.readOnly });

  function show(actions: Action[]): Action[] {
    for (const action of actions) {
      if (action.type === "append" && action.to === "user") options.onNotice?.(action.text, { undo: action.undo });
    }
    return actions;
  }

  /** A claim may have been purged since we added it to this conversation. */
  async function dropPurged(): Promise<void> {
    if (!owner.purgedText) return;
    const { redact } = await owner.purgedText(saved.state.startedAt);
    saved.system &&= redact(saved.system);
    saved.overlay.added = saved.overlay.added.map(([after, text]) => [after, redact(text)]);
  }

  function save(): void {
    try {
      storage?.write(saved);
    } catch (error) {
      options.onNotice?.(describeError(error), {});
    }
  }

  /** Tells the conversation of the messages that are new, and lays its answers over the history. */
  async function catchUp(plain: readonly PlainMessage[][]): Promise<void> {
    const isRewritten = saved.overlay.seen > 0 && saved.overlay.last !== fingerprint(plain[saved.overlay.seen - 1]);
    if (isRewritten) saved.overlay = emptyOverlay();
    const { overlay } = saved;
    const lastReply = plain.findLastIndex((parts) => parts.some(({ role }) => role === "assistant"));
    const hasUnseenPast = overlay.seen === 0 && lastReply >= 0;
    const actions = await conversation.start({ standing: saved.system, resumed: hasUnseenPast });
    saved.system = textFor(actions, "system");
    const survivors = isRewritten ? await conversation.contextCut() : [];
    // A history that starts again from nothing is new work, which needs no word of the old.
    if (hasUnseenPast) actions.push(...survivors);

    const news = plain.slice(hasUnseenPast ? lastReply : overlay.seen).flat();
    if (news.some(({ role }) => role === "tool")) {
      actions.push(...(await conversation.turnEnd({ usage: pressure, siblings: siblingsIn(news) })));
    }
    const userTexts = news.flatMap(({ role, text }) => (role === "user" && text ? text : []));
    for (const text of userTexts) actions.push(...(await conversation.userMessage({ text, typed })));
    const cut = show(actions).find((action) => action.type === "cut");
    if (cut) Object.assign(overlay, { cutAt: plain.length, added: [] });
    const text = [cut?.summary, textFor(actions, "model")].filter(Boolean).join("\n");
    if (text) overlay.added.push([plain.length, text]);
    Object.assign(overlay, { seen: plain.length, last: fingerprint(plain.at(-1)) });
  }

  function inHistory(message: PlainMessage, place: string, isOurs: boolean): HistoryMessage {
    if (message.role === "user") return { ...message, id: place, typed: !isOurs };
    if (message.role === "tool") return { ...message, id: place };
    return { ...message, id: place, calls: message.calls?.map((call) => describeCall(call, kinds[call.name])) };
  }

  return {
    id,
    conversation,
    usage,
    async beforeRequest(messages, format, { model } = {}) {
      const plain = messages.map((message) => format.read(message));
      asked = plain.flat().flatMap(({ role, text }) => (role === "user" && text ? text : []));
      await catchUp(plain);
      await dropPurged();
      const laid = laidOver(messages, saved.overlay, format);
      const parts = laid.map(({ id: place, message, isOurs }) => {
        const read = isOurs ? format.read(message) : (plain[Number(place)] ?? []);
        return read.map((part, at) => inHistory(part, `${place}.${at}`, isOurs));
      });
      const prepared = await conversation.prepare(parts.flat(), { ...options, model });
      show(prepared.actions);
      save();
      const toSend = prepared.messages.values();
      const withStubs = laid.map(({ message }, at) => {
        const stubs = new Map<string, string>();
        for (const part of parts[at] ?? []) {
          const sent = toSend.next().value;
          if (sent !== part && sent?.role === "tool") stubs.set(sent.callId, sent.text);
        }
        return stubs.size > 0 ? format.withResults(message, stubs) : message;
      });
      return { system: saved.system ?? "", messages: withStubs };
    },
    async afterReply({ text, hasCalls, percentFull, usage: { input = 0, output = 0 } = {} }) {
      usage.input += input;
      usage.output += output;
      pressure = window && input + output > 0 ? { tokens: input + output, window } : percentFull;
      if (hasCalls) return;
      const actions = show(await conversation.turnEnd({ finished: { lastReply: text } }));
      await dropPurged();
      save();
      const question = actions.find((action) => action.type === "ask")?.question;
      const verdict = question && (await options.onQuestion?.(question));
      if (question && verdict && owner.inbox)
        options.onNotice?.(await owner.inbox.answer(question, verdict).catch(describeError), {});
    },
    runTool: (call, run) => aroundTool(conversation, describeCall(call, kinds[call.name]), run, show),
  };
}
