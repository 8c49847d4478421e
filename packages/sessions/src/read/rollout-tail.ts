import { commandLine } from "@x/core/hosts";
import { codex } from "./formats/codex.ts";
import { isoTime, numberOf, objectOf, stringOf } from "./json.ts";
import { readHeader } from "./scan.ts";
import { entriesWith, ifPresent, MIB } from "./tail.ts";
import { readTurn } from "./turns.ts";

/** How full a Codex conversation's context is. A part that the rollout does not give is absent. */
export interface RolloutUsage {
  tokens?: number;
  window?: number;
}

/** A finished command, as Codex recorded it. */
export interface RolloutCommand {
  command: string;
  /** A file URL. */
  cwd: string;
  exitCode?: number;
  /** Exact, with no secret masked. */
  output: string;
  /** Codex kept only the two ends of the output. */
  truncated: boolean;
}

/** The user's latest message in a rollout. */
export interface RolloutMessage {
  /** With secrets masked. */
  text: string;
  timestamp?: string;
  /** False in a subagent's rollout. */
  typed: boolean;
}

/** The latest usage, from the last 8 MiB. Between a compaction and the next response, `tokens` is unknown. */
export function readRolloutUsage(file: string | null | undefined): RolloutUsage {
  const usage: RolloutUsage = {};
  const needles = ['"token_usage_record"', '"model_context_window"', '"compacted"'];
  ifPresent(file, (source) => {
    let counted: number | undefined;
    let countIsKnown = false;
    for (const entry of entriesWith(source, needles, 8 * MIB)) {
      const payload = objectOf(entry.payload);
      const info = objectOf(payload.info);
      usage.window ??= numberOf(payload.model_context_window ?? info.model_context_window);
      const count = numberOf(objectOf(info.last_token_usage).total_tokens);
      if (!countIsKnown) {
        // `token_count` lags a response behind, so it serves only in releases that write no usage record.
        if (entry.type === "token_usage_record") usage.tokens = numberOf(objectOf(payload.usage).total_tokens);
        countIsKnown = entry.type === "token_usage_record" || entry.type === "compacted";
        if (entry.type === "compacted") counted = undefined;
        else counted ??= count;
        if (payload.type === "task_started" && counted !== undefined) countIsKnown = true;
      }
      if (countIsKnown && usage.window !== undefined) break;
    }
    usage.tokens ??= counted;
  });
  return usage;
}

/** The latest user message that no hook sent, from the last 64 MiB. */
export function readRolloutUserMessage(file: string | null | undefined): RolloutMessage | undefined {
  return ifPresent(file, (source) => {
    for (const entry of entriesWith(source, ['"UserMessage"', '"user_message"'], 64 * MIB)) {
      const found = readTurn(codex, entry);
      if (!found?.typed || !found.text) continue;
      const typed = readHeader(source, file ?? "")?.driver === "person";
      return { text: found.text, timestamp: isoTime(entry.timestamp), typed };
    }
    return undefined;
  });
}

/** The command with this call id (a hook's `tool_use_id`), if it has finished within the last 16 MiB. */
export function readRolloutCommand(file: string | null | undefined, callId: string): RolloutCommand | undefined {
  return ifPresent(file, (source) => {
    for (const entry of entriesWith(source, [JSON.stringify(callId)], 16 * MIB)) {
      const payload = objectOf(entry.payload);
      const item = objectOf(payload.item);
      if (payload.type !== "item_completed" || item.type !== "CommandExecution" || item.id !== callId) continue;
      const output = stringOf(item.aggregated_output);
      const truncated =
        Buffer.byteLength(output) > 60_000 || /(…|\.\.\. ?)\d+ \w+ (truncated|omitted) ?(…|\.\.\.)/.test(output);
      return {
        command: commandLine(item.command) ?? "",
        cwd: stringOf(item.cwd),
        exitCode: numberOf(item.exit_code),
        output,
        truncated,
      };
    }
    return undefined;
  });
}
