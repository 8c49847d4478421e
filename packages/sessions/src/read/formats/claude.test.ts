import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { openTranscript } from "../../index.ts";
import { readClaudePrompts, readClaudeTokens } from "../claude-tail.ts";

const SESSION = "0a1b2c3d-0000-4000-8000-000000000001";
const at = (second) => new Date(Date.UTC(2026, 4, 1, 0, 0, second)).toISOString();
const user = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });
const typed = (text) => user(text, { promptSource: "typed", origin: { kind: "human" } });
const reply = (content, usage) => ({ type: "assistant", message: { role: "assistant", content, usage } });
const use = (id, name, input) => reply([{ type: "tool_use", id, name, input }]);
const result = (id, content, more) => user([{ type: "tool_result", tool_use_id: id, content, ...more }]);

function saved(entries, common = {}, change = (text) => text) {
  const preamble = [
    { type: "file-history-snapshot", messageId: "m", snapshot: { padding: "x".repeat(3000) } },
    { type: "queue-operation", operation: "enqueue", sessionId: SESSION, content: "BANANA" },
  ];
  const shared = { parentUuid: null, sessionId: SESSION, cwd: "/shop", ...common };
  const lines = entries.map((entry, index) => ({ ...shared, uuid: `u${index}`, timestamp: at(index), ...entry }));
  const text = [...preamble, ...lines].map((line) => `${JSON.stringify(line)}\n`).join("");
  return join(scratchDir({ "t.jsonl": change(text) }), "t.jsonl");
}
const turns = (...args) => [...openTranscript(saved(...args)).turns()];

test.each([
  ["as written", (text) => text],
  ["with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("prompts, replies and parallel calls become turns, %s", (_, change) => {
  const entries = [
    typed("fix it"),
    reply([{ type: "thinking", thinking: "BANANA" }]),
    use("a", "Bash", { command: "npm test" }),
    use("b", "Read", { file_path: "/shop/cart.ts", limit: 5 }),
    result("b", [{ type: "text", text: "1 export {}" }]),
    result("a", "Exit code 2\n1 failed", { is_error: true }),
    reply([{ type: "text", text: "done" }]),
  ];
  expect(openTranscript(saved(entries, {}, change)).info).toMatchObject({ id: SESSION, host: "claude", cwd: "/shop" });
  expect(turns(entries, {}, change).map(({ role, text }) => [role, text])).toEqual([
    ["user", "fix it"],
    ["tool", "Read /shop/cart.ts\n1 export {}"],
    ["tool", "$ npm test\n1 failed\n[exit 2]"],
    ["assistant", "done"],
  ]);
});

test("nothing that Waymark or the host injected becomes a turn", () => {
  const entries = [
    { type: "attachment", attachment: { type: "hook_additional_context", content: ["BANANA"] } },
    { type: "api-request-blob", message: { role: "user", content: "BANANA" } },
    user("BANANA", { isMeta: true }),
    user("BANANA", { isCompactSummary: true }),
    user("<local-command-stdout>BANANA</local-command-stdout>"),
    user("<task-notification>BANANA</task-notification>", { promptSource: "system" }),
    use("a", "mcp__plugin_waymark_waymark__waymark", { action: "recall" }),
    result("a", "BANANA"),
    result("unknown", "BANANA"),
    user([
      { type: "text", text: "<ide_opened_file>BANANA</ide_opened_file>" },
      { type: "text", text: "mine" },
    ]),
  ];
  expect(turns(entries).map(({ text }) => text)).toEqual(["mine"]);
});

test("only a person's prompt is typed", () => {
  const queued = (origin) => ({
    type: "attachment",
    attachment: { type: "queued_command", commandMode: "prompt", prompt: "queued", origin },
  });
  const entries = [
    typed("typed"),
    user("from a script", { promptSource: "sdk" }),
    user("from a plugin", { promptSource: "system", origin: { kind: "plugin" } }),
    user("older", { entrypoint: "cli" }),
    user("older, from a script", { entrypoint: "sdk-cli" }),
    user("Implement the following plan: never test"),
    queued({ kind: "human" }),
    queued({ kind: "peer" }),
  ];
  expect(turns(entries).map((turn) => turn.typed)).toEqual([true, false, true, false, false, true]);
  expect(readClaudePrompts(saved(entries), at(4)).map(({ text }) => text)).toEqual([
    "Implement the following plan: never test",
    "queued",
  ]);

  const child = openTranscript(saved([user("look")], { isSidechain: true, agentId: "a1" }));
  expect(child.info).toMatchObject({ id: "a1", parent: SESSION, driver: "agent" });
  expect([...child.turns()]).toMatchObject([{ text: "look", typed: false }]);
});

test("the context's size is the latest reply's, until a compaction", () => {
  const usage = { input_tokens: 5, cache_read_input_tokens: 9000, cache_creation_input_tokens: 900, output_tokens: 95 };
  const entries = [reply([], { input_tokens: 1 }), reply([], usage), reply([], { input_tokens: 0 })];
  expect(readClaudeTokens(saved(entries))).toBe(10_000);
  expect(readClaudeTokens(saved([...entries, { type: "system", subtype: "compact_boundary" }]))).toBeUndefined();
  expect(readClaudeTokens(join(scratchDir(), "absent.jsonl"))).toBeUndefined();
});
