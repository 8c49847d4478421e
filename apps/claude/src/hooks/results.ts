// After a tool: its output is kept, and the model gets a digest where that is the better text.
import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Action, ShellResult } from "@x/harness";
import { replyFor } from "@x/host-kit/hooks";
import { SERVER } from "../places.ts";
import type { ClaudeCall, ClaudeEvent } from "./event.ts";
import { findCopies } from "./failed-output.ts";
import { chunksOf } from "./output-file.ts";
import { callOf } from "./tool-call.ts";

interface BashResponse {
  stdout?: unknown;
  stderr?: unknown;
  interrupted?: boolean;
  isImage?: boolean;
  /** Present if the status was not 0, and Claude Code takes it for a pass all the same, as for `grep`. */
  returnCodeInterpretation?: string;
  persistedOutputPath?: string;
  backgroundTaskId?: string;
}

/** Claude Code shows this much of a passing command, and this much of a hook's context, less room for reminders. */
const RESULT_BYTES = 29_000;
const CONTEXT_BYTES = 8000;
const PREVIEW_CHARS = 2000;
const CUT = /\n*\.\.\. \[\d+ characters truncated\] \.\.\.\n*/;

const secondsOf = ({ duration_ms: ms }: ClaudeEvent): number | undefined => (ms === undefined ? undefined : ms / 1000);

export function digestIn(actions: readonly Action[]): string | undefined {
  return actions.find((action) => action.type === "replace" && action.what === "result")?.text;
}

function passedResult(event: ClaudeEvent, response: BashResponse): ShellResult | undefined {
  const { stdout, persistedOutputPath: file, interrupted, returnCodeInterpretation } = response;
  if (typeof stdout !== "string" || response.isImage || response.backgroundTaskId) return undefined;
  const isWhole = file !== undefined && existsSync(file);
  return {
    output: isWhole ? chunksOf(file) : stdout && `${stdout}\n`,
    hostFile: isWhole ? file : undefined,
    shown: file ? stdout.slice(0, PREVIEW_CHARS) : stdout,
    partial: file && !isWhole ? "Claude Code kept only its start" : undefined,
    exitCode: interrupted || returnCodeInterpretation ? undefined : 0,
    ended: interrupted ? "cancelled" : undefined,
    seconds: secondsOf(event),
    maxBytes: RESULT_BYTES,
  };
}

async function afterBash({ event, conversation }: ClaudeCall): Promise<object | undefined> {
  const response: BashResponse = event.tool_response ?? {};
  const actions = await conversation.afterTool(callOf(event, event.cwd), passedResult(event, response));
  const stdout = digestIn(actions);
  // The output's path is left out, or the digest would be framed as a preview. `stderr` holds Claude Code's own notes.
  const updatedToolOutput = { stdout, stderr: response.stderr ?? "", interrupted: response.interrupted ?? false };
  return replyFor(event.hook_event_name, actions, stdout === undefined ? {} : { updatedToolOutput });
}

/** The file that Claude Code has put in place of a very long result. A server could name any other in the same words. */
function spilledFile({ transcript_path: transcript, session_id }: ClaudeEvent, text: string): string | undefined {
  const file = /^Error: result \(.*?\) exceeds maximum allowed tokens\. Output has been saved to (.+)\.$/m.exec(
    text,
  )?.[1];
  if (!file || !transcript || !basename(file).startsWith("mcp-")) return undefined;
  return dirname(file) === join(dirname(transcript), session_id, "tool-results") && existsSync(file) ? file : undefined;
}

/** All of an MCP result, if it is text alone. */
function mcpText(event: ClaudeEvent): string | undefined {
  const response = event.tool_response;
  if (typeof response === "string") {
    const file = spilledFile(event, response);
    return file ? Buffer.concat([...chunksOf(file)]).toString() : response;
  }
  const isText = Array.isArray(response) && response.every((block) => block?.type === "text");
  return isText ? response.map(({ text }) => text).join("\n") : undefined;
}

async function afterMcp({ event, conversation }: ClaudeCall): Promise<object | undefined> {
  const output = event.tool_name?.startsWith(SERVER) ? undefined : mcpText(event);
  if (output === undefined) return undefined;
  const actions = await conversation.afterTool(callOf(event, event.cwd), { output, maxBytes: RESULT_BYTES });
  const updatedToolOutput = digestIn(actions);
  return replyFor(event.hook_event_name, actions, updatedToolOutput === undefined ? {} : { updatedToolOutput });
}

/** Read and Grep give an object with the text in it, and take the same object back. */
async function afterRead({ event, conversation }: ClaudeCall): Promise<object | undefined> {
  const response = (event.tool_response ?? {}) as { file?: { content?: unknown }; content?: unknown };
  const output = response.file?.content ?? response.content;
  if (typeof output !== "string") return undefined;
  const actions = await conversation.afterTool(callOf(event, event.cwd), { output, onlyToMask: true });
  const content = digestIn(actions);
  const updatedToolOutput = response.file
    ? { ...response, file: { ...response.file, content } }
    : { ...response, content };
  return replyFor(event.hook_event_name, actions, content === undefined ? {} : { updatedToolOutput });
}

export function afterSuccess(call: ClaudeCall): Promise<object | undefined> {
  const name = call.event.tool_name;
  if (name === "Bash") return afterBash(call);
  return name === "Read" || name === "Grep" ? afterRead(call) : afterMcp(call);
}

/** Keeps a failed command's output. Unless `replaces`, a digest comes beside Claude Code's text, so only if that was cut. */
export async function keepFailure({ event, env, conversation }: ClaudeCall, replaces: boolean): Promise<Action[]> {
  const shown = event.error ?? "";
  const [status, code] = /^Exit code (\d+)\n?/.exec(shown) ?? [];
  // Without a status the command never ran, and Claude Code's own error stands.
  if (!status || event.tool_name !== "Bash") return [];
  const text = shown.slice(status.length);
  const parts = text.split(CUT);
  const isCut = parts.length > 1;
  const copies = findCopies(event.session_id, env, Number(code), parts);
  const whole = copies.length === 1 ? copies[0] : undefined;
  try {
    return await conversation.afterTool(callOf(event, event.cwd), {
      output: whole ? chunksOf(whole) : text && `${text}\n`,
      shown,
      partial: isCut && !whole ? "Claude Code cut the middle out, and the end may be missing" : undefined,
      exitCode: Number(code),
      ended: event.is_interrupt ? "cancelled" : undefined,
      seconds: secondsOf(event),
      keepOnly: !replaces && !(isCut && whole),
      maxBytes: replaces ? RESULT_BYTES : CONTEXT_BYTES,
    });
  } finally {
    for (const file of copies) rmSync(file, { force: true });
  }
}
