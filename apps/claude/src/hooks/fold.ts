// A fold of Claude Code's conversation. The mod hands over its rows, and puts the answer in their place.
import type { HistoryMessage } from "@x/core";
import { isTurnedOff } from "@x/core/internal";
import { readClaudeCarriers, tokensOfHistory } from "@x/harness/internal";
import { textFor } from "@x/host-kit/hooks";
import type { Answers, FoldReason, Row } from "../mod/protocol.ts";
import type { ClaudeCall } from "./event.ts";
import { callOf } from "./tool-call.ts";

/** What a fold must free, in tokens and as a share of the history. One that frees little would soon be followed by a summary. */
const ENOUGH: Record<FoldReason, { tokens: number; share: number }> = {
  compaction: { tokens: 2000, share: 0.5 },
  idle: { tokens: 10_000, share: 0.25 },
  command: { tokens: 500, share: 0 },
};
/** A fold's record, a reminder, or a command and its output. None of them starts a turn. */
const NOT_A_PROMPT = /^\s*<(waymark-|system-reminder|command-|local-command-)/;
const NEXT_PROMPT: HistoryMessage = { id: "next prompt", role: "user", text: "", typed: true };

/** A row's messages. Each id starts with the row's place. */
function messagesOf({ role, text, toolUses, toolResults = [] }: Row, place: number, cwd: string): HistoryMessage[] {
  const id = String(place);
  if (role === "assistant") {
    const calls = toolUses.map(({ tool, tool_use_id, input }) => {
      return callOf({ tool_name: tool, tool_use_id, tool_input: input }, cwd);
    });
    // A mod is not shown reasoning, so a row that has nothing else is that.
    return [{ id, role, text, calls, thinking: text || calls.length > 0 ? undefined : " " }];
  }
  const results = toolResults.map(({ tool_use_id: callId, text, isError }): HistoryMessage => {
    const status = isError ? /^Exit code (\d+)/.exec(text)?.[1] : undefined;
    return {
      id: `${id} ${callId}`,
      role: "tool",
      callId,
      text,
      isError,
      exitCode: status ? Number(status) : undefined,
    };
  });
  const said: HistoryMessage = { id, role, text, typed: results.length === 0 && !NOT_A_PROMPT.test(text) };
  return text || results.length === 0 ? [...results, said] : results;
}

/** The rows that say what `sent` does. */
function rowsOf(sent: readonly HistoryMessage[], given: readonly HistoryMessage[][]): Array<Row | number> {
  const toSend = new Set(sent);
  const places = new Map(given.flatMap((messages, place) => messages.map(({ id }) => [id, place] as const)));
  const rows: Array<Row | number> = [];
  for (const message of sent) {
    const place = places.get(message.id);
    if (place !== undefined && given[place]?.every((each) => toSend.has(each))) {
      if (rows.at(-1) !== place) rows.push(place);
    } else if (message.role === "tool") {
      const { callId, text, isError = false } = message;
      rows.push({ role: "user", text: "", toolUses: [], toolResults: [{ tool_use_id: callId, text, isError }] });
    } else if (message !== NEXT_PROMPT) {
      rows.push({ role: "user", text: message.text, toolUses: [] });
    }
  }
  return rows;
}

export async function answerFold({ event, env, note, conversation }: ClaudeCall): Promise<Answers["ModFold"]> {
  const { rows = [], reason = "compaction", cwd } = event;
  // Without the transcript, nothing says which results carry an image or the user's words.
  const carriers = isTurnedOff(env) ? undefined : readClaudeCarriers(note?.transcript);
  if (!carriers) return { freedTokens: 0, notice: "" };
  const given = rows.map((row, place) => messagesOf(row, place, cwd));
  const history = given.flat();
  const last = history.findLast(({ role, text }) => role !== "user" || !NOT_A_PROMPT.test(text));
  if (last?.role === "assistant") history.push(NEXT_PROMPT);

  const tokens = await tokensOfHistory(history);
  const mustFree = Math.max(ENOUGH[reason].tokens, tokens * ENOUGH[reason].share);
  const { messages, actions } = await conversation.prepare(history, {
    cold: true,
    compacting: reason === "compaction",
    mustFree,
    // Between turns all old reasoning goes. In mid-turn it cannot, and Claude Code deals with a provider that rejects it.
    bindsThinking: last?.role !== "tool",
    protect: { calls: carriers },
  });
  const freedTokens = Math.round(tokens - (await tokensOfHistory(messages)));
  const answer = { freedTokens, notice: textFor(actions, "user") };
  return freedTokens >= mustFree ? { ...answer, rows: rowsOf(messages, given) } : answer;
}
