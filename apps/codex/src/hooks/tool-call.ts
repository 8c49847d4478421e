import { resolve } from "node:path";
import { byteLength } from "@x/core";
import { type HostCall, readRolloutCommand, type ShellResult } from "@x/harness";
import { asBash, type HookEvent, malformed } from "@x/host-kit/hooks";

const CUT = /(…|\.\.\. ?)\d+ \w+ (truncated|omitted) ?(…|\.\.\.)/;
const SHORT_BYTES = 4096;
const WORTH_THE_STATUS_BYTES = 10_000;
/** Codex cuts a replacement at 10,000 bytes, whatever limit the hook has. This leaves room for notes. */
const REPLACEMENT_BYTES = 9000;

/** On Windows the tool named Bash is PowerShell. A capture keeps the line as written, unless it must be known for our wrapper's. */
function forReview(command: string, { hook_event_name: name }: HookEvent): string {
  const isRead = name === "PreToolUse" || /waymark/i.test(command);
  return process.platform === "win32" && isRead ? asBash(command) : command;
}

export function callOf(event: HookEvent): HostCall {
  const { tool_name: name, tool_use_id: id = "", tool_input: input, cwd } = event;
  if (name !== "Bash" && name !== "apply_patch") return { id, kind: "other" };
  const command = input?.command;
  if (typeof command !== "string") throw malformed("Codex", "tool_input.command must be a string");
  if (name === "Bash") return { id, kind: "shell", command: forReview(command, event), cwd };
  const named = command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  return { id, kind: "write", paths: [...named].map(([, path = ""]) => resolve(cwd, path.trim())) };
}

/**
 * A command's result. The hook is given what the model will see, which has no exit code and may be only the last of
 * several polls. The transcript has the code and the two ends of all the output.
 */
export function resultOf({
  tool_response: shown,
  tool_use_id: id = "",
  transcript_path,
}: HookEvent): ShellResult | undefined {
  if (typeof shown !== "string") return undefined;
  const recorded = readRolloutCommand(transcript_path, id);
  const shownIsMore =
    !recorded ||
    (shown.length > recorded.output.length && recorded.truncated && shown.startsWith(recorded.output.slice(0, 200)));
  const output = shownIsMore ? shown : recorded.output;
  const isCut = shownIsMore ? CUT.test(shown) : recorded.truncated;
  // A thread with legacy history records no status in time. A replacement hides it, so only a long result is worth that.
  const hidesStatus = recorded?.exitCode === undefined && byteLength(shown) <= WORTH_THE_STATUS_BYTES;
  // A script in code mode computes with the result.
  const keepOnly = id.startsWith("exec-") || hidesStatus || (shown !== output && byteLength(shown) <= SHORT_BYTES);
  return {
    output,
    shown,
    keepOnly,
    maxBytes: REPLACEMENT_BYTES,
    exitCode: recorded?.exitCode,
    partial: isCut ? "Codex cut the middle out" : undefined,
  };
}
