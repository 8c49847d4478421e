// Handoffs and folds. A mod can change the history only by answering a compaction.
import { ask } from "./ask.ts";
import type { Engine, On, Timer } from "./engine.ts";
import type { Answers, FoldReason, Row } from "./protocol.ts";

const CARRY_ON = "The context was replaced by your handoff. Carry on from it.";
const TOO_LITTLE = "There is too little to fold.";

/** What the next compaction is to leave, while a handoff is under way. */
let summary: string | undefined;
/** The start that follows needs no reminders, since the handoff has them. */
let handedOff = false;
/** Why the next compaction was started, if that was to fold. It must then never turn into a summary. */
let foldWanted: FoldReason | undefined;
/** The start that follows needs nothing, since a fold keeps all that Waymark has said. */
let folded = false;
let coldTimer: Timer | undefined;

export async function handOff($: Engine, text: string): Promise<void> {
  summary = text;
  await $.command.run({ command: "compact" }).catch(() => undefined);
  // If the context could not be replaced, the work goes on in the old one.
  const unused = summary;
  summary = undefined;
  await $.prompt.submit({ text: unused ?? CARRY_ON });
}

function askForFold($: Engine, given: readonly Row[], reason: FoldReason): Promise<Answers["ModFold"]> {
  // Claude Code's own records of the results are many times the size of what the model saw.
  const rows = given.map(({ role, text, toolUses, toolResults }) => ({
    role,
    text,
    toolUses: toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
    toolResults: toolResults?.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
  }));
  return ask($, "ModFold", { rows, reason });
}

/** The conversation with its finished turns folded, if that frees enough. */
async function foldedRows($: Engine, given: readonly Row[], reason: FoldReason): Promise<Row[] | undefined> {
  const { rows, freedTokens, notice } = await askForFold($, given, reason);
  if (notice) $.ui.toast(notice);
  else if (rows) $.ui.toast(`Folded finished work, which freed about ${freedTokens} tokens.`);
  return rows?.map((row) => (typeof row === "number" ? (given[row] as Row) : row));
}

/** Even a compaction that is skipped leaves rows behind, so none is started in vain. */
async function foldNow($: Engine, reason: FoldReason): Promise<void> {
  // Without an id, the rows from before the last compaction come too.
  const given = await $.session.messages({ id: await $.session.id() });
  const { rows, notice } = await askForFold($, Array.isArray(given) ? given : [], reason);
  if (!rows) {
    if (reason === "command") $.ui.toast(notice || TOO_LITTLE);
    return;
  }
  foldWanted = reason;
  await $.command.run({ command: "compact" }).catch(() => undefined);
  foldWanted = undefined;
}

/** Waits for the cache to go cold, when an edit costs nothing. */
export async function foldWhenCold($: Engine): Promise<void> {
  const expiresAt = (await $.session.usage()).promptCache?.expiresAt;
  if (expiresAt === undefined) return;
  const left = expiresAt - (await $.clock.now());
  coldTimer?.cancel();
  if (left > 0) coldTimer = $.clock.after(left + 1000, () => foldWhenCold($));
  else await foldNow($, "idle");
}

export const cancelColdFold = (): void => void coldTimer?.cancel();

export function answerCompactions(on: On): void {
  on("classic.SessionStart", (_$, event, next) => {
    const waymark = { handedOff, folded };
    handedOff = false;
    folded = false;
    return next({ ...event, waymark });
  });

  on("command.run", { command: "fold" }, ($) => {
    // A command cannot be run from inside another.
    $.clock.after(0, () => foldNow($, "command"));
    return {};
  });

  on("session.compact", async ($, event, next) => {
    if (event.agentId || event.trigger === "precompute") return next(event);
    if (summary !== undefined) {
      const messages = [{ role: "user", text: summary, toolUses: [] }];
      summary = undefined;
      handedOff = true;
      return { messages };
    }
    // Whoever says what a summary should keep wants one.
    if (event.instructions?.trim()) return next(event);
    const reason = foldWanted ?? "compaction";
    const messages = await foldedRows($, event.messages, reason).catch(() => undefined);
    folded = messages !== undefined;
    if (messages) return { messages };
    return reason === "compaction" ? next(event) : { skip: TOO_LITTLE };
  });
}
