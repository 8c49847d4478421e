import { basename } from "node:path";
import { CLAUDE } from "@x/core/hosts";
import { cleanMessage, withoutPreamble } from "../clean.ts";
import { blocksOf, countOf, isoTime, type Json, objectOf, stringOf, textOf } from "../json.ts";
import type { Format, TranscriptEvent } from "./format.ts";
import { marksIn } from "./marks.ts";

/** What Claude Code writes in the user's role: its commands and their output, notices, and what an editor has open. */
const FROM_HOST = /^\s*(<(command-|local-command-|task-notification|bash-|ide_|system-reminder)|\[Request interrupted)/;
/** An approved plan is sent as a prompt, in the model's own words. */
const FROM_MODEL = /^\s*(Implement the following plan|This session is being continued from|<teammate-message)/;
const BULK = ["progress", "api-request-blob", "file-history-snapshot"];
const SESSION_FILE = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$/;

/** Releases before `promptSource` say only how Claude Code was started. */
function isTyped({ promptSource, origin, entrypoint, isSidechain }: Json, text: string): boolean {
  if (isSidechain || FROM_MODEL.test(text) || text.startsWith("<waymark-")) return false;
  if (origin) return objectOf(origin).kind === "human";
  return promptSource ? promptSource === "typed" : !stringOf(entrypoint).startsWith("sdk");
}

/** What a person, or the script that drives Claude Code, said in a message. */
function readPrompt(id: string, entry: Json, content: unknown): TranscriptEvent[] {
  // A notice, a plugin's prompt, or another agent's message.
  const { kind = "human" } = objectOf(entry.origin);
  if (entry.promptSource === "system" || (kind !== "human" && kind !== "sdk")) return [];
  if (entry.isMeta || entry.isCompactSummary) return [];
  const text = textOf(blocksOf(content).filter((block) => !FROM_HOST.test(stringOf(block.text))));
  return [{ type: "user", id, text, typed: isTyped(entry, text), only: "conversation" }];
}

function readResult(id: string, block: Json): TranscriptEvent {
  const text = textOf(block.content);
  const callId = stringOf(block.tool_use_id);
  if (!block.is_error) return { type: "result", id, callId, text, exitCode: 0 };
  const [status = "", code] = /^Exit code (\d+)\n?/.exec(text) ?? [];
  return { type: "result", id, callId, text: text.slice(status.length), exitCode: code ? Number(code) : undefined };
}

function readUser(id: string, entry: Json): TranscriptEvent[] {
  const blocks = blocksOf(objectOf(entry.message).content);
  const results = blocks.filter(({ type }) => type === "tool_result").map((block) => readResult(id, block));
  const text = textOf(blocks);
  const typed = !entry.isMeta && !withoutPreamble(text).startsWith("<") && isTyped(entry, text);
  const said = results.length > 0 ? results : readPrompt(id, entry, blocks);
  return [...said, ...marksIn(text), { type: "user", text, typed, only: "context" }];
}

/** A reply is one line for each block, all with the same id, and the last has its whole usage. */
function readReply(id: string, entry: Json): TranscriptEvent[] {
  const message = objectOf(entry.message);
  const blocks = blocksOf(message.content);
  const thinking = blocks.map((block) => stringOf(block.thinking)).join("");
  const calls = blocks
    .filter(({ type }) => type === "tool_use")
    .map((block) => ({ id: stringOf(block.id), name: stringOf(block.name), args: objectOf(block.input) }))
    .map((request) => Object.assign(request, CLAUDE.classify(request)));
  const counted = objectOf(message.usage);
  const model = stringOf(message.model);
  const usage = {
    input: countOf(counted.input_tokens),
    cacheRead: countOf(counted.cache_read_input_tokens),
    cacheWrite: countOf(counted.cache_creation_input_tokens),
    longWrite: countOf(objectOf(counted.cache_creation).ephemeral_1h_input_tokens) || undefined,
    output: countOf(counted.output_tokens),
    dollars: countOf(entry.costUSD) || undefined,
    // Fast mode has prices of its own, which are listed under this name.
    model: model && counted.speed === "fast" ? `${model}-fast` : model || undefined,
    key: stringOf(message.id) || id,
  };
  const only = entry.isMeta ? "context" : undefined;
  return [
    { type: "reply", id, text: textOf(blocks), thinking, calls, key: stringOf(message.id), only },
    { type: "usage", usage, replaces: true },
  ];
}

function readLine(entry: Json): TranscriptEvent[] {
  const id = stringOf(entry.uuid);
  if (entry.subtype === "compact_boundary") return [{ type: "compaction" }];
  if (entry.type === "assistant") return entry.isApiErrorMessage ? [] : readReply(id, entry);
  if (entry.type === "user") return readUser(id, entry);
  const attached = objectOf(entry.attachment);
  if (attached.type === "hook_additional_context") return marksIn([attached.content].flat().join("\n"));
  // A message that is sent while the model works.
  if (attached.type !== "queued_command" || attached.commandMode !== "prompt") return [];
  return readPrompt(id, { ...entry, ...attached }, attached.prompt);
}

/** After a fold, each row that was kept is written again. It is in the new context, but was not said or paid for again. */
function asCopy(events: TranscriptEvent[]): TranscriptEvent[] {
  const inContext = events.filter(({ type, only }) => only !== "conversation" && type !== "usage");
  return inContext.map((event) => ({ ...event, only: "context", isCopy: true }));
}

/** Only the conversation's own lines are read. The others repeat it, or hold prompts and hooks' context. */
export const claude: Format = {
  hasUniqueKeys: true,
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
      ...(stringOf(entry.gitBranch) && { branch: stringOf(entry.gitBranch) }),
      driver: entry.isSidechain ? "agent" : "person",
    };
  },
  read(entry, state) {
    if (entry.type === "custom-title") state.name = cleanMessage(stringOf(entry.customTitle).slice(0, 2000));
    return entry.copyOf ? asCopy(readLine(entry)) : readLine(entry);
  },
  skim(head, line) {
    const type = /"type":"([\w-]+)"/.exec(head)?.[1] ?? "";
    if (BULK.includes(type)) return "bulk";
    const callId = type === "user" && /"tool_use_id":"([^"]+)"/.exec(head)?.[1];
    if (!callId) return undefined;
    // What follows is Claude Code's own record of the result, which the model is not sent.
    const record = line.indexOf('"toolUseResult":');
    return { callId, size: record < 0 ? line.length : record };
  },
};
