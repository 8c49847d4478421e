import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { at, codex, event, jsonl, pi, said, tool, user } from "../../test/transcripts.ts";
import { readRecorded } from "./index.ts";

const read = (text) => readRecorded(join(scratchDir({ "t.jsonl": text }), "t.jsonl"));
const response = (payload) => ({ type: "response_item", payload });

it("reads Pi's live branch, with a context for each compaction", () => {
  const usage = { input: 10, cacheRead: 90, cacheWrite: 0, output: 5, cost: { total: 0.25 } };
  const failed = tool("bash", { command: "make" }, "broken\n\nCommand exited with code 2");
  Object.assign(failed[0].message, { usage });
  Object.assign(failed[1].message, { isError: true });
  const entries = [user("Build."), said("Abandoned."), { ...failed[0], parentId: "e0" }, failed[1]];
  const { contexts, skipped } = read(
    `${pi({}, [...entries, { type: "compaction", summary: "So far." }, said("On.")])}{oops\n`,
  );
  expect(skipped).toBe(1);
  expect(contexts).toMatchObject([
    [
      { role: "user", text: "Build.", typed: true, at: Date.parse(at(1)) / 1000 },
      { calls: [{ kind: "shell", command: "make" }], usage: { cacheRead: 90, dollars: 0.25 } },
      { role: "tool", text: "broken", exitCode: 2 },
    ],
    [{ text: "So far.", typed: false }, { text: "On." }],
  ]);
});

it("joins the items of one Codex reply, and counts its usage once", () => {
  const counted = { input_tokens: 1000, cached_input_tokens: 600, output_tokens: 9 };
  const { contexts } = read(
    codex({}, [
      response({ type: "message", role: "user", content: [{ type: "input_text", text: "# AGENTS.md instructions" }] }),
      response({ type: "function_call", name: "exec_command", call_id: "a", arguments: '{"cmd":"make"}' }),
      response({ type: "custom_tool_call", name: "apply_patch", call_id: "b", input: "*** Update File: a.js\n@@" }),
      { type: "token_usage_record", payload: { usage: counted } },
      response({
        type: "function_call_output",
        call_id: "a",
        output: "Wall time: 1\nProcess exited with code 1\nOutput:\nno",
      }),
      event({ type: "token_count", info: { last_token_usage: { input_tokens: 1 } } }),
    ]),
  );
  expect(contexts[0]).toMatchObject([
    { typed: false },
    { calls: [{ command: "make" }, { kind: "write", paths: ["a.js"] }], usage: { input: 400, cacheRead: 600 } },
    { callId: "a", text: "no", exitCode: 1 },
  ]);
});

it("joins the lines of one Claude Code reply, even around a result", () => {
  const line = (type, message, n) => ({
    type,
    message,
    uuid: `u${n}`,
    parentUuid: null,
    sessionId: "s",
    cwd: "/p",
    timestamp: at(n),
  });
  const use = (id, name, input, output) => ({
    id: "r",
    content: [{ type: "tool_use", id, name, input }],
    usage: { output_tokens: output },
  });
  const { contexts } = read(
    jsonl([
      line("user", { content: "Look." }, 0),
      line("assistant", use("a", "Read", { file_path: "/p/a" }, 1), 1),
      line("user", { content: [{ type: "tool_result", tool_use_id: "a", content: "text" }] }, 2),
      line("assistant", use("b", "Bash", { command: "make" }, 40), 3),
      line(
        "user",
        { content: [{ type: "tool_result", tool_use_id: "b", is_error: true, content: "Exit code 3\nno" }] },
        4,
      ),
    ]),
  );
  expect(contexts[0]).toMatchObject([
    { typed: true },
    { calls: [{ kind: "read", paths: ["/p/a"] }, { kind: "shell" }], usage: { output: 40 } },
    { text: "text" },
    { text: "no", exitCode: 3 },
  ]);
});
