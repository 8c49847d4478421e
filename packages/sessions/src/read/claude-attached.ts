// Claude Code hangs what it adds in mid-turn on the tool result before it, and drops that with the result.
import { blocksOf, type Json, objectOf, stringOf } from "./json.ts";
import { entriesWith, ifPresent } from "./tail.ts";

/** A message that the user sent while the model worked, a folder's instructions, a mode, and new skills or tools. */
const LASTING =
  /^(queued_command|nested_memory|instructions|plan_mode|auto_mode|dynamic_skill|skill_listing|deferred_tools)/;
const NEEDLES = ['"tool_result"', '"type":"attachment"', '"type":"assistant"', '"compact_boundary"'];

function mustLast({ type, content }: Json): boolean {
  if (type === "hook_additional_context") return JSON.stringify(content ?? "").includes("<waymark-");
  return LASTING.test(stringOf(type));
}

/**
 * The ids of the calls in Claude Code's present context whose results carry more than text: an image, a document, or
 * something attached that must last. Nothing if the transcript is not there.
 */
export function readClaudeCarriers(file: string | null | undefined): string[] | undefined {
  return ifPresent(file, (source) => {
    const carriers: string[] = [];
    let isAttached = false;
    // From the end, so an attachment is met before the results that it follows.
    for (const entry of entriesWith(source, NEEDLES, Number.POSITIVE_INFINITY)) {
      if (entry.subtype === "compact_boundary") break;
      if (entry.type === "assistant") isAttached = false;
      if (entry.type === "attachment") isAttached ||= mustLast(objectOf(entry.attachment));
      for (const block of blocksOf(objectOf(entry.message).content)) {
        if (block.type !== "tool_result") continue;
        const hasMedia = blocksOf(block.content).some(({ type }) => type !== "text");
        if (isAttached || hasMedia) carriers.push(stringOf(block.tool_use_id));
      }
    }
    return carriers;
  });
}
