// The end of a turn: a handoff's cut, pressure, stubs to store; then Pi's own compaction, and the agent finishing.
import type { Action, Finished, PastResult } from "@x/harness";
import type { Context, Draft, Events, Message, Pi } from "../host.ts";
import { gistOf, ourMessage, textOf, textsFor } from "../messages.ts";
import { confirmInline } from "../person/inbox.ts";
import type { StatusLine } from "../person/status.ts";
import type { Agent, Runtime } from "../runtime.ts";
import type { GatewayDetails } from "../tools/catalogue.ts";
import { modeNews } from "./mode.ts";
import { prepareRequest, stubEdits } from "./request.ts";
import type { DigestDetails } from "./tool-calls.ts";

const CARRY_ON = "<waymark-continue>The context was replaced by your handoff. Carry on from it.</waymark-continue>";

/** The tool results among these messages, each named after the call that made it. */
function resultsIn(messages: ReadonlyArray<{ id: string; message: Message }>): PastResult[] {
  const parts = ({ content }: Message): Exclude<Message["content"], string | undefined> =>
    typeof content === "string" ? [] : (content ?? []);
  const args = new Map(messages.flatMap(({ message }) => parts(message).map((part) => [part.id, part.arguments])));
  return messages
    .filter(({ message }) => message.role === "toolResult")
    .map(({ id, message }) => ({
      id,
      label: `${message.toolName}: ${gistOf(args.get(message.toolCallId))}`,
      text: textOf(message),
      capture: (message.details as DigestDetails | undefined)?.waymark?.capture,
    }));
}

function draftsFor(action: Action): Draft[] {
  if (action.type !== "cut") return [];
  const details = { waymark: { v: 1, handoff: action.handoff } };
  return [{ type: "compaction", summary: action.summary, firstKeptEntryId: null, details }];
}

/** What `turn_end` answers, for the main agent or a child. */
export async function endTurn(
  runtime: Runtime,
  agent: Agent,
  event: Events["turn_end"],
  ctx: Context,
): Promise<{ entries: unknown[]; continue?: true } | undefined> {
  const { conversation, pending } = agent;
  const isHandoff = ({ toolName, details }: Message): boolean =>
    ((details as GatewayDetails | undefined)?.tool ?? toolName) === "waymark_handoff";
  const turn = [event.message, ...event.toolResults.filter((result) => !isHandoff(result))];
  const actions = runtime.showNotices(
    await conversation.turnEnd({
      usage: ctx.getContextUsage()?.percent ?? null,
      siblings: resultsIn(turn.map((message) => ({ id: message.toolCallId ?? "", message }))),
    }),
  );
  const isCut = actions.some(({ type }) => type === "cut");
  if (agent === runtime.main) {
    if (isCut) runtime.main.toldReadOnly = false;
    pending.push(...(await modeNews(runtime.main)));
  }
  const texts = [...pending.splice(0), ...textsFor(actions, "model"), ...(isCut ? [CARRY_ON] : [])];
  const drafts = isCut ? actions.flatMap(draftsFor) : stubEdits(agent, event);
  if (texts.length > 0) drafts.push({ type: "custom_message", ...ourMessage(texts) });
  return drafts.length > 0 ? { entries: [...event.entries, ...drafts], ...(isCut && { continue: true }) } : undefined;
}

function finishedTurn({ sessionManager }: Context): Finished {
  const messages = sessionManager.getBranch().flatMap(({ message }) => message ?? []);
  const of = (role: string): Message[] => messages.filter((message) => message.role === role);
  const last = of("assistant").at(-1);
  return {
    counts: { user: of("user").length, assistant: of("assistant").length, tool: of("toolResult").length },
    lastReply: textOf(last ?? {}),
    interrupted: last?.stopReason !== "stop",
  };
}

export function followTurns(pi: Pi, current: () => Runtime, status: StatusLine): void {
  let goesOn = false;

  pi.on("context_with_system", (event, ctx) => prepareRequest(current(), current().main, event, ctx));

  pi.on("turn_end", async (event, ctx) => {
    const runtime = current();
    const answer = await endTurn(runtime, runtime.main, event, ctx);
    goesOn = event.toolResults.length > 0;
    runtime.main.history.flush();
    void status.refresh();
    return answer;
  });

  pi.on("session_compact", async ({ willRetry }, ctx) => {
    const { main, showNotices } = current();
    // Pi keeps the latest messages, so only a mode that is on is sure to need saying again.
    if (main.toldReadOnly) main.toldReadOnly = undefined;
    const texts = [...textsFor(showNotices(await main.conversation.contextCut()), "model"), ...(await modeNews(main))];
    // Only steering reaches the very next request of a run, but after a run's last turn it would start another.
    const midRun = !ctx.isIdle() && (goesOn || willRetry);
    if (texts.length > 0) pi.sendMessage(ourMessage(texts), midRun ? { deliverAs: "steer" } : { triggerTurn: false });
    main.history.flush();
    await status.refresh();
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    const runtime = current();
    goesOn = false;
    const actions = runtime.showNotices(await runtime.main.conversation.turnEnd({ finished: finishedTurn(ctx) }));
    runtime.main.history.flush();
    await status.refresh();
    const ask = actions.find((action) => action.type === "ask");
    // Not awaited: Pi would hold back the end of the run, and an RPC client that shows no dialogs would wait for ever.
    if (ask && !aborted) void confirmInline(runtime, ask.question).then(status.refresh);
  });
}
