// What Waymark did, as data for logs, metrics and traces.
import { byteLength, type ToolCall } from "@x/core/internal";
import type { Synced } from "@x/core/sync";
import type { Conversation } from "./conversation/conversation.ts";
import { throughGateway } from "./features/gateway.ts";
import type { Action } from "./lifecycle/actions.ts";

/** What happened. Only a stop's `reason` and a sync's `error` are text; the rest are names, ids and numbers. */
export type EventDetail =
  /** A result was shortened. Sizes are in bytes. */
  | { type: "digest"; tool?: string; callId: string; capture?: string; bytesBefore?: number; bytesAfter: number }
  /** A call was refused, or stopped once. */
  | { type: "stop"; tool?: string; callId?: string; reason: string }
  /** An old result was replaced by a stub. */
  | { type: "stub"; callId?: string; capture?: string; bytesBefore: number; bytesAfter: number }
  /** A handoff replaced the context. */
  | { type: "cut"; handoff: string; bytesAfter: number }
  /** A claim was put to memory. `record` is its id, for `harness.inbox`. */
  | { type: "proposal"; record?: string; outcome: "saved" | "waiting" | "duplicate" | "dropped" | "refused" }
  /** An exchange with the shared store ended. It has counts, or else an `error`. */
  | ({ type: "sync"; error?: string } & Partial<Synced>);

/** An event, and whose it is. `ms` is how long the step took that it came from, which has just ended. */
export type WaymarkEvent = EventDetail & { ms: number; conversation?: string; tenant?: string; project?: string };

/** Receives events. What it throws is ignored. */
export type OnEvent = (event: WaymarkEvent) => void;

export type Report = (detail: EventDetail, ms?: number) => void;

interface Listening {
  onEvent?: OnEvent;
}

/** Gives each event to the harness's listener and to the conversation's. */
export function reporterFor(
  harness: Listening & { tenant?: string; project?: string; sync?: { project?: string } },
  conversation: Listening & { id?: string } = {},
): Report {
  const listeners = new Set([harness.onEvent, conversation.onEvent]);
  const { tenant, project = harness.sync?.project } = harness;
  return (detail, ms = 0) => {
    for (const listener of listeners) {
      // A listener's fault, thrown or rejected, must not end the agent's work.
      const tell = async (): Promise<void> =>
        listener?.({ ...detail, ms, conversation: conversation.id, tenant, project });
      tell().catch(() => {});
    }
  };
}

/** Makes a conversation report the events that its answers show. */
export function reportActions(conversation: Conversation, report: Report): void {
  const { beforeTool, afterTool, turnEnd, prepare, call } = conversation;

  async function timed<T>(work: () => Promise<T>, detailsOf: (answer: T) => EventDetail[]): Promise<T> {
    const began = performance.now();
    const answer = await work();
    for (const detail of detailsOf(answer)) report(detail, performance.now() - began);
    return answer;
  }

  const about = ({ name, id }: ToolCall): { tool?: string; callId: string } => ({ tool: name, callId: id });
  const replaced = (actions: Action[]): Array<Extract<Action, { what: "result" }>> =>
    actions.filter((action) => action.type === "replace" && action.what === "result");

  conversation.beforeTool = (made) =>
    timed(
      () => beforeTool(made),
      (actions) =>
        actions.flatMap((each) => (each.type === "block" ? { type: "stop", ...about(made), reason: each.reason } : [])),
    );
  conversation.call = (name: string, args: unknown, how?: Parameters<Conversation["call"]>[2]) =>
    timed(
      () => call(name, args, how),
      ({ isRefused, text }) =>
        isRefused ? [{ type: "stop", tool: throughGateway({ name, args }).name, reason: text }] : [],
    );
  conversation.afterTool = (made, result) =>
    timed(
      () => afterTool(made, result),
      (actions) =>
        replaced(actions).map(({ text, capture }) => {
          const bytesBefore = typeof result?.output === "string" ? byteLength(result.output) : undefined;
          return { type: "digest", ...about(made), capture, bytesBefore, bytesAfter: byteLength(text) };
        }),
    );
  conversation.turnEnd = (turn) =>
    timed(
      () => turnEnd(turn),
      (actions) =>
        actions.flatMap((each) =>
          each.type === "cut" ? { type: "cut", handoff: each.handoff, bytesAfter: byteLength(each.summary) } : [],
        ),
    );
  conversation.prepare = (messages, how) =>
    timed(
      () => prepare(messages, how),
      ({ actions }) =>
        replaced(actions).map(({ id, text, capture }) => {
          const old = messages.find((message) => message.id === id);
          const callId = old?.role === "tool" ? old.callId : undefined;
          return {
            type: "stub",
            callId,
            capture,
            bytesBefore: byteLength(old?.text ?? ""),
            bytesAfter: byteLength(text),
          };
        }),
    );
}
