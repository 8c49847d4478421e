// Tells a conversation of the messages that are new in the app's history, and turns its answers into edits.
import type { Conversation } from "../conversation/conversation.ts";
import { throughGateway } from "../features/gateway.ts";
import type { PastResult } from "../features/output/kept-results.ts";
import { type Action, type TurnEnd, textFor } from "../lifecycle/actions.ts";
import { callFor, type Entry, hasResults, isReply, placeOf, userTexts } from "./history.ts";
import type { Edits } from "./record.ts";

export interface News {
  entries: readonly Entry[];
  /** How many of them have been dealt with. */
  seen: number;
  /** How the new results are sent. */
  results: NonNullable<Edits["results"]>;
  /** Actions that have not been carried out yet. */
  waiting: readonly Action[];
  typed: boolean;
  usage: TurnEnd["usage"];
}

/** The results of a turn that ends in a handoff, which the cut would lose. */
function siblingsIn(turn: readonly Entry[], { entries, results }: News): PastResult[] {
  return turn.flatMap((entry) =>
    entry.parts.flatMap((part, at) => {
      const call = part.role === "tool" && callFor(entries, entry, part.callId);
      const name = call && throughGateway(call).name;
      if (!call || !name || name === "waymark_handoff") return [];
      return [{ id: call.id, label: name, text: part.text, ...results[placeOf(entry, at)] }];
    }),
  );
}

export async function catchUp(conversation: Conversation, news: News): Promise<{ edits: Edits; actions: Action[] }> {
  const { entries, seen, results, typed, usage } = news;
  // What came before the last reply has been answered, by us or by another server.
  const start = Math.max(seen, entries.findLastIndex(isReply) + 1);
  const latest = entries.slice(start);
  const actions = [...news.waiting];
  if (latest.some(hasResults))
    actions.push(...(await conversation.turnEnd({ usage, siblings: siblingsIn(latest, news) })));
  for (const text of userTexts(latest)) actions.push(...(await conversation.userMessage({ text, typed })));

  const edits: Edits = { added: textFor(actions, "model") || undefined };
  if (Object.keys(results).length > 0) edits.results = results;
  const summary = actions.find((action) => action.type === "cut")?.summary;
  if (summary === undefined) return { edits, actions };
  // The handoff was written before any message that follows its turn, so those are still sent.
  const lastResult = latest.findLast(hasResults);
  const at = lastResult ? lastResult.index + 1 : start;
  const inSameMessage = userTexts(latest.slice(0, at - start));
  return { edits: { ...edits, cut: { at, summary: [summary, ...inSameMessage].join("\n") } }, actions };
}
