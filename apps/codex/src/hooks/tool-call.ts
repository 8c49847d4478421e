import { CODEX } from "@x/core/hosts";
import { byteLength } from "@x/core/internal";
import type { ShellResult, ToolCall } from "@x/harness";
import { readRolloutCommand } from "@x/harness/internal";
import { type HookEvent, malformed } from "@x/host-kit/hooks";

const CUT = /(…|\.\.\. ?)\d+ \w+ (truncated|omitted) ?(…|\.\.\.)/;
const SHORT_BYTES = 4096;
const WORTH_THE_STATUS_BYTES = 10_000;
/** Codex cuts a replacement at 10,000 bytes, whatever limit the hook has. This leaves room for notes. */
const REPLACEMENT_BYTES = 9000;

/** A script in code mode computes with the result, so that cannot be replaced. */
const isFromScript = (callId: string): boolean => callId.startsWith("exec-");

export function callOf({ tool_name: name = "", tool_use_id: id = "", tool_input: args, cwd }: HookEvent): ToolCall {
  const needsCommand = name === "Bash" || name === "apply_patch";
  if (needsCommand && typeof args?.command !== "string")
    throw malformed("Codex", "tool_input.command must be a string");
  return { id, name, args, keepsResult: isFromScript(id), ...CODEX.classify({ id, name, args }, cwd) };
}

/** Another server's result, if it is text alone. */
export function textResultOf({ tool_response: response, tool_use_id: id = "" }: HookEvent): ShellResult | undefined {
  const { content } = (response ?? {}) as { content?: Array<{ type?: string; text?: string }> };
  if (!Array.isArray(content) || content.some((block) => block?.type !== "text")) return undefined;
  const output = content.map(({ text }) => text).join("\n");
  return { output, keepOnly: isFromScript(id), onlyToMask: true, maxBytes: REPLACEMENT_BYTES };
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
  const onlyToMask = hidesStatus || (shown !== output && byteLength(shown) <= SHORT_BYTES);
  return {
    output,
    shown,
    keepOnly: isFromScript(id),
    onlyToMask,
    maxBytes: REPLACEMENT_BYTES,
    exitCode: recorded?.exitCode,
    partial: isCut ? "Codex cut the middle out" : undefined,
  };
}
