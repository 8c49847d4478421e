import type { HistoryMessage } from "@x/core";

/** About how many tokens these messages take. */
export async function tokensOfHistory(messages: readonly HistoryMessage[]): Promise<number> {
  const { tokensOfMessage } = await import("@x/handoff/internal");
  return messages.reduce((sum, message) => sum + tokensOfMessage(message), 0);
}
