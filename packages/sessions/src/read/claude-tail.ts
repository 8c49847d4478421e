import { claude } from "./formats/claude.ts";
import { isoTime } from "./json.ts";
import { entriesWith, ifPresent, MIB } from "./tail.ts";
import { readTurn } from "./turns.ts";

/** The tokens in a Claude Code context at its latest reply. They are unknown between a compaction and the next one. */
export function readClaudeTokens(file: string | null | undefined): number | undefined {
  return ifPresent(file, (source) => {
    for (const entry of entriesWith(source, ['"type":"assistant"', '"compact_boundary"'], 8 * MIB)) {
      const event = claude.read(entry, {}).at(-1);
      if (event?.type === "compaction") return undefined;
      if (event?.type !== "usage") continue;
      const { input, cacheRead, cacheWrite, output } = event.usage;
      const tokens = input + cacheRead + cacheWrite + output;
      // Claude Code writes its own error messages as replies that cost nothing.
      if (tokens > 0) return tokens;
    }
    return undefined;
  });
}

/** A prompt from a person, or from the script or editor that drives Claude Code. */
export interface ClaudePrompt {
  text: string;
  /** ISO time. */
  at: string;
  typed: boolean;
}

/** A conversation's prompts, oldest first. With `since`, an ISO time, only the later ones are read. */
export function readClaudePrompts(file: string | null | undefined, since = ""): ClaudePrompt[] {
  const prompts: ClaudePrompt[] = [];
  ifPresent(file, (source) => {
    for (const entry of entriesWith(source, ['"type":"user"', '"queued_command"'], Number.POSITIVE_INFINITY)) {
      const at = isoTime(entry.timestamp);
      if (!at) continue;
      // A queued message has the time of its typing, which may be before the lines around it.
      if (at <= since && entry.type === "user") break;
      const found = readTurn(claude, entry);
      if (found?.role === "user" && found.text && at > since) {
        prompts.push({ text: found.text, at, typed: found.typed === true });
      }
    }
  });
  return prompts.reverse();
}
