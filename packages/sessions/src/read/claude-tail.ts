import { claude } from "./formats/claude.ts";
import { isoTime, objectOf } from "./json.ts";
import { entriesWith, ifPresent, MIB } from "./tail.ts";

const COUNTS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

/** The tokens in a Claude Code context at its latest reply. They are unknown between a compaction and the next one. */
export function readClaudeTokens(file: string | null | undefined): number | undefined {
  return ifPresent(file, (source) => {
    for (const entry of entriesWith(source, ['"type":"assistant"', '"compact_boundary"'], 8 * MIB)) {
      if (entry.subtype === "compact_boundary") return undefined;
      const usage = objectOf(entry.type === "assistant" && objectOf(entry.message).usage);
      const tokens = COUNTS.reduce((sum, name) => sum + (Number(usage[name]) || 0), 0);
      // Claude Code writes its own error messages as replies that cost nothing.
      if (tokens > 0) return tokens;
    }
    return undefined;
  });
}

/** What a person has typed in Claude Code after the ISO time `since`, oldest first, from the last 64 MiB. */
export function readClaudePrompts(file: string | null | undefined, since: string): Array<{ text: string; at: string }> {
  const prompts: Array<{ text: string; at: string }> = [];
  ifPresent(file, (source) => {
    for (const entry of entriesWith(source, ['"type":"user"', '"queued_command"'], 64 * MIB)) {
      const at = isoTime(entry.timestamp);
      if (!at) continue;
      // A queued message has the time of its typing, which may be before the lines around it.
      if (at <= since && entry.type === "user") break;
      const found = claude.read(entry, {}, 0);
      if (found?.typed && found.text && at > since) prompts.unshift({ text: found.text, at });
    }
  });
  return prompts;
}
