// An app hands over its whole history before each request. This reads it, and does the costly part only for what is new.
import { isDeepStrictEqual } from "node:util";
import { asArguments, hashOf, type ToolRequest } from "@x/core/internal";
import type { MessageFormat, PlainMessage, PlainReply } from "./format.ts";

/** One message of the app's. It is the same object for as long as the history up to it stays the same. */
export interface Entry {
  /** Its place in the history, not counting system messages. */
  index: number;
  parts: readonly PlainMessage[];
  /** A hash of the history up to and including it. */
  key: string;
}

export interface History<M> {
  entries: readonly Entry[];
  /** The app's own message for each entry. */
  messages: M[];
  /** System messages, each with the number of entries before it. */
  system: Array<{ after: number; message: M }>;
}

/** The id of one part of an entry, which lasts from request to request. */
export const placeOf = ({ index }: Entry, part: number): string => `${index}.${part}`;

export const isReply = (entry: Entry | undefined): boolean => entry?.parts[0]?.role === "assistant";

export const hasResults = ({ parts }: Entry): boolean => parts.some(({ role }) => role === "tool");

/** How many replies these entries hold. Some SDKs have several messages for one reply. */
export function countReplies(entries: readonly Entry[]): number {
  return entries.filter((entry, at) => isReply(entry) && !isReply(entries[at - 1])).length;
}

export function userTexts(entries: readonly Entry[]): string[] {
  const texts: string[] = [];
  for (const { parts } of entries) for (const { role, text } of parts) if (role === "user" && text) texts.push(text);
  return texts;
}

/** The call that a result in `entry` answers. Ids may be reused, so it is the nearest with that id. */
export function callFor(entries: readonly Entry[], entry: Entry, callId: string): ToolRequest | undefined {
  for (let at = entry.index; at >= 0; at--) {
    const calls = entries[at]?.parts.flatMap((part) => (part.role === "assistant" && part.calls) || []);
    const call = calls?.find(({ id }) => id === callId);
    if (call) return call;
  }
  return undefined;
}

/** A database may give an object back with its keys in another order. */
function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_key, each) => {
    const isObject = typeof each === "object" && each !== null && !Array.isArray(each);
    return isObject ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each;
  });
}

/** What tells a part from another. Reasoning is left out, since apps often drop it between runs. */
function identityOf(part: PlainMessage): string {
  if (part.role === "user") return `user ${part.text.trim()}`;
  if (part.role === "assistant") {
    const calls = part.calls?.map(({ id, name, args }) => [id, name, args]);
    return `assistant ${part.text.trim()} ${sortedJson(calls ?? [])}`;
  }
  const fields = part.text.startsWith("{") && asArguments(part.text);
  return `tool ${part.callId} ${fields ? sortedJson(fields) : part.text}`;
}

function hasSameCalls({ calls = [] }: PlainReply, { calls: others = [] }: PlainReply): boolean {
  const isSameCall = ({ id, name, args }: ToolRequest, at: number): boolean => {
    const other = others[at];
    return id === other?.id && name === other.name && (args === other.args || isDeepStrictEqual(args, other.args));
  };
  return calls.length === others.length && calls.every(isSameCall);
}

function isSamePart(part: PlainMessage, known: PlainMessage | undefined): boolean {
  if (part.text !== known?.text) return false;
  if (part.role === "assistant") {
    return known.role === "assistant" && part.thinking === known.thinking && hasSameCalls(part, known);
  }
  return part.role === "tool" ? known.role === "tool" && part.callId === known.callId : known.role === "user";
}

/** Makes a function that reads one conversation's history, again and again. */
export function historyReader(): <M>(messages: readonly M[], format: MessageFormat<M>) => History<M> {
  let known: readonly Entry[] = [];
  return <M>(given: readonly M[], format: MessageFormat<M>) => {
    const entries: Entry[] = [];
    const history: History<M> = { entries, messages: [], system: [] };
    for (const message of given) {
      const parts = format.read(message);
      const index = entries.length;
      if (parts.length === 0) {
        history.system.push({ after: index, message });
        continue;
      }
      history.messages.push(message);
      const old = known[index];
      const isSame = old?.parts.length === parts.length && parts.every((part, at) => isSamePart(part, old.parts[at]));
      if (isSame) {
        entries.push(old);
        continue;
      }
      known = [];
      const key = hashOf([entries.at(-1)?.key, ...parts.map(identityOf)].join("\0"), 16);
      // A format may give the app's own objects, which the app is free to change.
      entries.push({ index, key, parts: parts.map((part) => ({ ...part })) });
    }
    known = entries;
    return history;
  };
}
