import { basename } from "node:path";
import { cleanMessage } from "../clean.ts";
import { isoTime, type Json, objectOf, stringOf, textOf } from "../json.ts";
import { describeCall, toolTurn } from "./call.ts";
import type { Format, Found, ReaderState } from "./format.ts";

const MAX_WAITING = 128;
/** What Claude Code writes in the user's role: its commands and their output, notices, and what an editor has open. */
const FROM_HOST = /^\s*(<(command-|local-command-|task-notification|bash-|ide_|system-reminder)|\[Request interrupted)/;
/** An approved plan is sent as a prompt, in the model's own words. */
const FROM_MODEL = /^\s*(Implement the following plan|This session is being continued from|<teammate-message)/;
const SESSION_FILE = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$/;

export function blocksOf(content: unknown): Json[] {
  return Array.isArray(content) ? content.map(objectOf) : [{ type: "text", text: content }];
}

/** Releases before `promptSource` say only how Claude Code was started. */
export function isTyped({ promptSource, origin, entrypoint, isSidechain }: Json, text: string): boolean {
  if (isSidechain || FROM_MODEL.test(text) || text.startsWith("<waymark-")) return false;
  if (origin) return objectOf(origin).kind === "human";
  return promptSource ? promptSource === "typed" : !stringOf(entrypoint).startsWith("sdk");
}

function readPrompt(id: string, entry: Json, content: unknown): Found | undefined {
  // A notice, a plugin's prompt, or another agent's message.
  const { kind = "human" } = objectOf(entry.origin);
  if (entry.promptSource === "system" || (kind !== "human" && kind !== "sdk")) return undefined;
  const text = textOf(blocksOf(content).filter((block) => !FROM_HOST.test(stringOf(block.text))));
  return { id, role: "user", text: cleanMessage(text), typed: isTyped(entry, text) };
}

function readResult(id: string, result: Json, state: ReaderState): Found | undefined {
  const waiting = state.calls?.findLast((call) => call.id === result.tool_use_id);
  state.calls = state.calls?.filter((call) => call !== waiting);
  // Without its call, a result cannot be told from one of Waymark's own.
  if (!waiting) return undefined;
  const text = textOf(result.content);
  const [status = "", code] = (result.is_error === true && /^Exit code (\d+)\n?/.exec(text)) || [];
  const turn = toolTurn(id, waiting.call, text.slice(status.length), code && Number(code));
  return turn && { ...turn, context: waiting.offset };
}

function readReply(id: string, content: unknown, state: ReaderState, offset: number): Found {
  const uses = blocksOf(content).filter((block) => block.type === "tool_use");
  const calls = uses.map((use) => {
    const input = objectOf(use.input);
    const call = describeCall(stringOf(use.name), input.file_path ? { path: input.file_path } : input);
    return { id: stringOf(use.id), call, offset };
  });
  state.calls = [...(state.calls ?? []), ...calls].slice(-MAX_WAITING);
  return { id, role: "assistant", text: cleanMessage(textOf(content)) };
}

/** Only the conversation's own lines are read. The others repeat it, or hold prompts and hooks' context. */
export const claude: Format = {
  precedesHeader: (entry) => Boolean(entry.type && (entry.sessionId || entry.leafUuid || entry.messageId)),
  header(entry, file) {
    const session = stringOf(entry.sessionId);
    if (!session || !entry.uuid || !entry.cwd || !("parentUuid" in entry)) return undefined;
    const agent = entry.isSidechain ? stringOf(entry.agentId) : "";
    // Some releases start a resumed conversation's file with the lines of the one before, under that one's id.
    const id = agent || (SESSION_FILE.exec(basename(file))?.[1] ?? session);
    return {
      id,
      host: "claude",
      cwd: stringOf(entry.cwd),
      startedAt: isoTime(entry.timestamp) ?? new Date(0).toISOString(),
      parent: id === session ? stringOf(objectOf(entry.forkedFrom).sessionId) || undefined : session,
      driver: entry.isSidechain ? "agent" : "person",
    };
  },
  read(entry, state, offset) {
    const id = stringOf(entry.uuid);
    const { content } = objectOf(entry.message);
    if (entry.type === "custom-title") state.name = cleanMessage(stringOf(entry.customTitle).slice(0, 2000));
    if (entry.isMeta || entry.isCompactSummary || entry.isApiErrorMessage) return undefined;
    if (entry.type === "assistant") return readReply(id, content, state, offset);
    if (entry.type === "user") {
      const result = blocksOf(content).find((block) => block.type === "tool_result");
      return result ? readResult(id, result, state) : readPrompt(id, entry, content);
    }
    // A message that is sent while the model works.
    const queued = objectOf(entry.attachment);
    if (queued.type !== "queued_command" || queued.commandMode !== "prompt" || queued.isMeta) return undefined;
    return readPrompt(id, { ...entry, ...queued }, queued.prompt);
  },
};
