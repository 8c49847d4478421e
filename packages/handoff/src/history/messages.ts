import { type HistoryMessage, WaymarkError } from "@x/core";

const CHARACTERS_PER_TOKEN = 4;
const FRAMING_TOKENS = 8;
const IMAGE_TOKENS = 1500;

/** Every string inside a call's arguments. */
export function stringsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsOf) : [];
}

/** What a message says, with its calls' arguments and without its reasoning. */
export function spokenText(message: HistoryMessage): string {
  const calls = (message.role === "assistant" && message.calls) || [];
  return [message.text, ...calls.flatMap(({ args }) => stringsOf(args))].join("\n");
}

/** All the text that a message puts in the context. */
export function carriedText(message: HistoryMessage): string {
  const thinking = (message.role === "assistant" && message.thinking) || "";
  return `${thinking}\n${spokenText(message)}`;
}

/** About how many tokens a message takes. */
export function tokensOfMessage(message: HistoryMessage): number {
  const calls = message.role === "assistant" ? (message.calls?.length ?? 0) : 0;
  const images = message.role === "tool" ? (message.images?.length ?? 0) : 0;
  return carriedText(message).length / CHARACTERS_PER_TOKEN + FRAMING_TOKENS * (1 + calls) + IMAGE_TOKENS * images;
}

function faultOf(message: Partial<HistoryMessage> | null | undefined): string | undefined {
  if (typeof message?.id !== "string") return "has no id";
  if (typeof message.text !== "string") return "has no text";
  if (message.role === "user") return undefined;
  if (message.role === "tool") return typeof message.callId === "string" ? undefined : "has no callId";
  if (message.role !== "assistant") return "has a role other than user, assistant or tool";
  const { calls = [] } = message;
  const areCalls = Array.isArray(calls) && calls.every((call) => typeof call?.name === "string");
  return areCalls ? undefined : "has calls that are not a list of named calls";
}

/** The error for a history that cannot be read. */
export function malformed(index: number, fault: string): WaymarkError {
  return new WaymarkError("invalid", `The history is malformed: message ${index + 1} ${fault}.`);
}

/** Throws unless this is a message. */
export function checkMessage(message: HistoryMessage, index: number): void {
  const fault = faultOf(message);
  if (fault) throw malformed(index, fault);
}
