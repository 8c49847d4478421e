// Lays a branch's edits over the app's history, and describes the outcome as `prepare` takes it.
import type { ToolCall, ToolRequest } from "@x/core";
import type { HistoryMessage, ToolTurn } from "@x/handoff";
import type { Overlay } from "./branch.ts";
import type { Outgoing } from "./compose.ts";
import type { MessageFormat, PlainResult } from "./format.ts";
import { callFor, type Entry, type History, placeOf } from "./history.ts";
import type { SentResult } from "./record.ts";
import { unpack } from "./unpack.ts";

export type Describe = (request: ToolRequest) => ToolCall;

type Described = Omit<Outgoing<never>, "message">;

const withNotes = (text: string, notes: string | undefined): string => (notes ? `${text}\n${notes}` : text);

/** A handoff has only the user's words. So of the request that it was made in, the messages with attachments are still sent. */
function attachmentsBefore(entries: readonly Entry[], cutAt: number): Entry[] {
  const isRequest = ({ parts }: Entry): boolean =>
    parts.every((part) => part.role === "user" && (part.text || part.hasAttachment));
  const before = entries.slice(0, cutAt);
  const end = before.findLastIndex(isRequest) + 1;
  const start = before.slice(0, end).findLastIndex((entry) => !isRequest(entry)) + 1;
  return before
    .slice(start, end)
    .filter(({ parts }) => parts.some((part) => part.role === "user" && part.hasAttachment));
}

/** Forget it when an earlier result is to be sent in another way. */
export interface Layer {
  /** `canFetch` says that the model has the tool that a digest names. If not, it gets the whole result. */
  lay<M>(history: History<M>, overlay: Overlay, format: MessageFormat<M>, canFetch: boolean): Array<Outgoing<M>>;
  forget(): void;
}

/** `mask` is for a result that is sent whole after all. */
export function openLayer(describe: Describe, mask: (call: ToolCall | undefined, text: string) => string): Layer {
  let known = new WeakMap<Entry, Described>();
  let couldFetch = true;

  function resultTurn(id: string, part: PlainResult, call: ToolRequest | undefined, sent: SentResult): ToolTurn {
    const { output, exitCode = sent.exitCode } = unpack(call && describe(call), part.text);
    return { ...part, id, text: withNotes(sent.text ?? output, sent.notes), exitCode, capture: sent.capture };
  }

  function describeEntry(entries: readonly Entry[], entry: Entry, { results }: Overlay): Described {
    const texts = new Map<string, string>();
    const turns = entry.parts.map((part, at): HistoryMessage => {
      const id = placeOf(entry, at);
      // A message with no words, such as the answer to a request for approval, starts no turn.
      if (part.role === "user") return { ...part, id, typed: part.text !== "" };
      if (part.role === "assistant") return { ...part, id, calls: part.calls?.map(describe) };
      const stored = results.get(id) ?? {};
      const call = callFor(entries, entry, part.callId);
      const namesOurTool = !couldFetch && stored.text?.includes("waymark_output");
      const sent = namesOurTool ? { notes: stored.notes, text: mask(call && describe(call), part.text) } : stored;
      if (sent.text || sent.notes) texts.set(id, withNotes(sent.text ?? part.text, sent.notes));
      return resultTurn(id, part, call, sent);
    });
    return { turns, texts: texts.size > 0 ? texts : undefined };
  }

  function forget(): void {
    known = new WeakMap();
  }

  function lay<M>(history: History<M>, overlay: Overlay, format: MessageFormat<M>, canFetch: boolean): Outgoing<M>[] {
    if (canFetch !== couldFetch) forget();
    couldFetch = canFetch;
    const { entries, messages } = history;
    const system = history.system.toReversed();
    const outgoing: Array<Outgoing<M>> = [];

    function sendSystemMessages(upTo: number): void {
      for (let last = system.at(-1); last && last.after <= upTo; last = system.at(-1)) {
        outgoing.push({ message: last.message, turns: [] });
        system.pop();
      }
    }

    function send(entry: Entry): void {
      const described = known.get(entry) ?? describeEntry(entries, entry, overlay);
      known.set(entry, described);
      outgoing.push({ message: messages[entry.index] as M, turns: described.turns, texts: described.texts });
    }

    sendSystemMessages(overlay.cutAt);
    for (const entry of attachmentsBefore(entries, overlay.cutAt)) send(entry);
    for (let at = overlay.cutAt; at <= entries.length; at++) {
      sendSystemMessages(at);
      const text = overlay.added.get(at);
      if (text) {
        const turn: HistoryMessage = { id: `added ${at}.0`, role: "user", text, typed: false };
        outgoing.push({ message: format.userMessage(text), turns: [turn] });
      }
      const entry = entries[at];
      if (entry) send(entry);
    }
    return outgoing;
  }

  return { lay, forget };
}
