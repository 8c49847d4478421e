import { clip, oneLine, WaymarkError } from "@x/core/internal";
import type { Action, Completion } from "@x/harness";
import type { CustomMessage, Message, Pi } from "./host.ts";

/** The text of a message or a tool result. */
export function textOf({ content = "" }: Pick<Message, "content">): string {
  return typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");
}

/** What the harness wants appended to one place. */
export function textsFor(actions: readonly Action[], to: "system" | "model" | "user"): string[] {
  return actions.flatMap((action) => (action.type === "append" && action.to === to ? [action.text] : []));
}

/** A message for the model. Readers of transcripts know ours by the `waymark` at the start of its type. */
export function ourMessage(texts: readonly string[]): CustomMessage {
  return { customType: "waymark", content: texts.join("\n"), display: false };
}

/** A tool call's arguments in a few words. */
export function gistOf(args: unknown, length = 120): string {
  const { command, path, args: inner, ...rest } = (args ?? {}) as Record<string, unknown>;
  const words = [command ?? path ?? [...Object.values(rest), ...(inner ? [gistOf(inner, length)] : [])]]
    .flat(2)
    .filter((value) => typeof value === "string");
  return clip(oneLine(words.join(" · ")), length);
}

/** Counts a reply that is not in the transcript toward the cost that Pi shows. */
export function reportUsage(pi: Pi, kind: string, { provider, model, usage }: Message): void {
  if (provider && model && usage) pi.appendUsage({ kind, provider, model, usage });
}

/** A reply as an answer to one request. Throws if the model failed. */
export function completionOf(reply: Message): Completion {
  const { stopReason, errorMessage, usage } = reply;
  if (stopReason === "error" || stopReason === "aborted") {
    throw new WaymarkError("unavailable", `Pi's model gave no answer: ${errorMessage ?? stopReason}`);
  }
  const counted = usage && { input: usage.input + usage.cacheRead + usage.cacheWrite, output: usage.output };
  return { text: textOf(reply), usage: counted };
}
