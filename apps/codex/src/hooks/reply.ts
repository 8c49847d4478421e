import type { Action } from "@x/harness";
import type { EventName } from "./event.ts";

/** The harness's actions as Codex takes them. It never says "allow", which is for Codex and the user to decide. */
export function replyFor(hookEventName: EventName, actions: readonly Action[]): object | undefined {
  const texts = (...readers: string[]): string =>
    actions
      .flatMap((action) => (action.type === "append" && readers.includes(action.to) ? action.text : []))
      .join("\n\n");
  const [additionalContext, notice] = [texts("system", "model"), texts("user")];
  const specific: Record<string, string> = additionalContext ? { additionalContext } : {};
  const reply: Record<string, unknown> = notice ? { systemMessage: `Waymark: ${notice}` } : {};
  for (const action of actions) {
    if (action.type === "block")
      Object.assign(specific, { permissionDecision: "deny", permissionDecisionReason: action.reason });
    // After a tool, this replaces its result and the turn goes on.
    if (action.type === "replace" && action.what === "result")
      Object.assign(reply, { continue: false, stopReason: action.text });
  }
  if (Object.keys(specific).length > 0) reply.hookSpecificOutput = { hookEventName, ...specific };
  return Object.keys(reply).length > 0 ? reply : undefined;
}
