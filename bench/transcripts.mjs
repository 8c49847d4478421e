// Recorded conversations as Claude Code's own transcripts.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const MODEL = "claude-sonnet-4-5-20250929";

/** As Claude Code writes them: a line for each block of a reply, and its own record of each result beside the text. */
function* entriesOf({ messages }) {
  let cached = 0;
  for (const { role, text, at, thinking, calls = [], callId, inputTokens = 0 } of messages) {
    if (role === "user") yield { at, type: role, message: { role, content: text } };
    if (role === "tool") {
      const content = [{ tool_use_id: callId, type: "tool_result", content: text }];
      yield { at, type: "user", message: { role: "user", content }, toolUseResult: { stdout: text } };
    }
    if (role !== "assistant") continue;
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: Math.max(0, inputTokens - cached),
      cache_read_input_tokens: Math.min(cached, inputTokens),
      output_tokens: Math.ceil(JSON.stringify([text, calls]).length / 4),
    };
    cached = inputTokens;
    const id = randomUUID();
    const blocks = [
      ...(thinking ? [{ type: "thinking", thinking }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.args })),
    ];
    for (const block of blocks) {
      const message = { model: MODEL, id: `msg_${id}`, type: "message", role, content: [block], usage };
      yield { at, type: role, message, requestId: `req_${id}` };
    }
  }
}

/** Writes one conversation into `folder`, as if it began in `cwd` at `start`. Gives its id and its size. */
export function writeTranscript(conversation, { folder, cwd, start }) {
  const sessionId = randomUUID();
  const common = { parentUuid: null, isSidechain: false, cwd, sessionId, version: "2.1.358" };
  const lines = [...entriesOf(conversation)].map(({ at, ...entry }) => {
    return JSON.stringify({ ...common, ...entry, uuid: randomUUID(), timestamp: new Date(start + at * 1000) });
  });
  const text = Buffer.from(`${lines.join("\n")}\n`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${sessionId}.jsonl`), text);
  return { id: sessionId, bytes: text.length };
}
