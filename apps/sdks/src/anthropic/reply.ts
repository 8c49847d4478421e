import type { Anthropic } from "@anthropic-ai/sdk";
import type { Reply } from "@x/harness";
import { textIn } from "../content.ts";

type Counts = Partial<
  Record<"input_tokens" | "cache_read_input_tokens" | "cache_creation_input_tokens" | "output_tokens", number | null>
>;
type Usage = Counts & { iterations?: ReadonlyArray<Counts & { type: string }> | null };

/** The runner goes on after these, so the turn has not ended. */
const UNFINISHED: unknown[] = ["tool_use", "pause_turn", "compaction"];

const inputOf = (counts: Counts): number =>
  (counts.input_tokens ?? 0) + (counts.cache_read_input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0);

function replyFrom(text: string, stopReason: unknown, usage: Usage): Reply {
  const iterations = usage.iterations ?? [];
  // The totals leave out a compaction's tokens, and only the last message shows how large the context is.
  const billed = [usage, ...iterations.filter(({ type }) => type === "compaction")];
  const last = iterations.findLast(({ type }) => type.endsWith("message")) ?? usage;
  return {
    text,
    hasCalls: UNFINISHED.includes(stopReason),
    usage: {
      input: billed.reduce((all, counts) => all + inputOf(counts), 0),
      output: billed.reduce((all, counts) => all + (counts.output_tokens ?? 0), 0),
    },
    contextTokens: inputOf(last) + (last.output_tokens ?? 0),
  };
}

export function wholeReply({ content, stop_reason, usage }: Anthropic.Beta.BetaMessage): Reply {
  return replyFrom(textIn(content), stop_reason, usage ?? {});
}

/** `undefined` for a stream that ends early. */
export async function streamedReply(
  events: AsyncIterable<Anthropic.Beta.BetaRawMessageStreamEvent>,
): Promise<Reply | undefined> {
  let text = "";
  let stopReason: unknown;
  let usage: Usage = {};
  for await (const event of events) {
    if (event.type === "message_start") usage = event.message.usage;
    if (event.type === "content_block_delta" && event.delta.type === "text_delta") text += event.delta.text;
    if (event.type !== "message_delta") continue;
    stopReason = event.delta.stop_reason;
    // Each count that a delta has is the total so far.
    const counts = Object.entries(event.usage).filter(([, count]) => count !== null);
    usage = { ...usage, ...Object.fromEntries(counts) };
  }
  return stopReason === undefined ? undefined : replyFrom(text, stopReason, usage);
}
