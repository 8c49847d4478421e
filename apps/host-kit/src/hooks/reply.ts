import type { Action } from "@x/harness";

/** The texts that these actions have for those readers, as one. */
export function textFor(actions: readonly Action[], ...readers: Array<"system" | "model" | "user">): string {
  const texts = actions.flatMap((action) =>
    action.type === "append" && readers.includes(action.to) ? action.text : [],
  );
  return texts.join("\n\n");
}

/**
 * The harness's actions as a hook's reply. `specific` adds the host's own fields. It never says "allow", which is for
 * the host and the user to decide.
 */
export function replyFor(hookEventName: string, actions: readonly Action[], specific: object = {}): object | undefined {
  const additionalContext = textFor(actions, "system", "model");
  const notice = textFor(actions, "user");
  const block = actions.find((action) => action.type === "block");
  const fields = {
    ...(additionalContext && { additionalContext }),
    ...(block && { permissionDecision: "deny", permissionDecisionReason: block.reason }),
    ...specific,
  };
  const reply = {
    ...(notice && { systemMessage: `Waymark: ${notice}` }),
    ...(Object.keys(fields).length > 0 && { hookSpecificOutput: { hookEventName, ...fields } }),
  };
  return Object.keys(reply).length > 0 ? reply : undefined;
}
