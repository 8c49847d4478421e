import { objectOf, stringOf } from "./json.ts";
import { entriesWith, ifPresent, MIB } from "./tail.ts";

/**
 * Names the reply that a call is from, by the last thing that the model was sent before it: a tool's result or a
 * user's message. A call that is not in the rollout, such as one that a script makes, is from the latest reply.
 */
export function readRolloutReply(file: string | null | undefined, callId: string): string | undefined {
  return ifPresent(file, (source) => {
    let latest: string | undefined;
    let isBeforeCall = false;
    for (const entry of entriesWith(source, ['"response_item"'], 4 * MIB)) {
      const item = objectOf(entry.payload);
      if (entry.type !== "response_item") continue;
      const isSent = stringOf(item.type).endsWith("_call_output") || item.role === "user";
      const name = stringOf(item.call_id) || stringOf(entry.timestamp);
      if (isSent && isBeforeCall) return name;
      if (isSent) latest ??= name;
      else isBeforeCall ||= item.call_id === callId;
    }
    return latest;
  });
}
