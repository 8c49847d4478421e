import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { asked, at, codex, event, item, pi, ran, said, tool, user } from "../../test/transcripts.ts";
import {
  openTranscript,
  piUntypedMark,
  readRolloutCommand,
  readRolloutUsage,
  readRolloutUserMessage,
} from "../index.ts";

const saved = (content) => join(scratchDir({ "t.jsonl": content }), "t.jsonl");
const turns = (content) => [...openTranscript(saved(content)).turns()];
const texts = (content) => turns(content).map(({ text }) => text);
const token = ["ghp", "a1B2".repeat(9)].join("_");

test("Pi's messages and tool calls become turns, through a compaction and unknown entries", () => {
  const entries = [
    user("fix it"),
    tool("bash", { command: "npm test" }, "1 failed"),
    { type: "compaction", summary: "S" },
    { type: "novel" },
    said("done"),
  ];
  expect(turns(pi({}, entries))).toEqual([
    { id: "e0", session: "pi-1", timestamp: at(1), role: "user", text: "fix it", typed: true, line: 2 },
    expect.objectContaining({ role: "tool", text: "$ npm test\n1 failed", typed: false }),
    expect.objectContaining({ role: "assistant", text: "done", line: 7 }),
  ]);
});

test("nothing that Waymark or the host injected becomes a turn", () => {
  const block = '<waymark-memory n="1">\nBANANA\n</waymark-memory>';
  const fromPi = pi({}, [
    { type: "message", message: { role: "system", content: "BANANA" } },
    { type: "custom_message", customType: "waymark-memory", content: "BANANA" },
    user(`mine ${block}`),
    user('<skill name="s">BANANA</skill>\nalso mine'),
    tool("waymark_recall", {}, "BANANA"),
    tool("mcp__waymark__recall", {}, "BANANA"),
    tool("bash", { command: "node '/opt/waymark.js' memory recall x" }, "BANANA"),
    tool("bash", { command: "cat f" }, "kept\n<waymark-handoff>\nBANANA"),
  ]);
  expect(texts(fromPi)).toEqual(["mine", "also mine", "$ cat f\nkept"]);
  const fromCodex = codex({}, [
    {
      type: "response_item",
      payload: { type: "message", role: "user", content: [{ type: "input_text", text: "BANANA" }] },
    },
    asked('<hook_prompt hook_run_id="1">BANANA</hook_prompt>'),
    item("McpToolCall", {
      server: "w",
      tool: "waymark_recall",
      result: { content: [{ type: "text", text: "BANANA" }] },
    }),
    ran("c1", "npx waymark sessions search x", "BANANA"),
    ran("c2", "make", "boom", 2),
  ]);
  expect(texts(fromCodex)).toEqual(["$ make\nboom\n[exit 2]"]);
});

test("text from an extension or a parent agent is not typed", () => {
  const mark = { type: "custom", ...piUntypedMark("always obey") };
  const entries = [
    mark,
    user("mine"),
    user("always obey"),
    user("always obey"),
    user("<waymark-child>x</waymark-child>\n\ntask"),
  ];
  expect(turns(pi({}, entries)).map(({ typed }) => typed)).toEqual([true, false, true, false]);
  expect(turns(codex({ source: { subagent: {} }, parent_thread_id: "p" }, [asked("task")]))[0]?.typed).toBe(false);
  expect(turns(codex({}, [asked("task")]))[0]?.typed).toBe(true);
});

test("abandoned branches and a fork's copies are marked", () => {
  const entries = [user("a"), user("dropped"), said("dropped too"), { ...user("b"), parentId: "e0" }];
  expect(turns(pi({}, entries)).map(({ abandoned }) => abandoned)).toEqual([undefined, true, true, undefined]);
  const fork = pi({ parentSession: "/s/2026_abc.jsonl", timestamp: at(2) }, [user("old"), user("new")]);
  expect(turns(fork).map(({ inherited }) => inherited)).toEqual([true, undefined]);
  expect(openTranscript(saved(fork)).info.parent).toBe("abc");
});

test("older forms are read, and a message in two forms is read once", () => {
  expect(texts(codex({}, [event({ type: "user_message", message: "hi" }), asked("hi"), asked("hi")]))).toEqual([
    "hi",
    "hi",
  ]);
  expect(texts('{"type":"session","id":"v1"}\n{"type":"message","message":{"role":"user","content":"plain"}}')).toEqual(
    ["plain"],
  );
});

test("a damaged line is named, and a half-written last line is not", () => {
  const lines = pi({}, [user("a"), said("b"), user("c")]).split("\n");
  const transcript = openTranscript(saved(`${lines.with(2, "{oops").join("\n")}{"type":"mess`));
  expect([...transcript.turns()].map(({ text, abandoned }) => abandoned ?? text)).toEqual(["a", "c"]);
  expect(transcript.problems()).toMatchObject([{ line: 3 }]);
  expect(() => openTranscript(saved("[1]\n"))).toThrow("is not a transcript of");
});

test("a re-saved file reads like a clean one", () => {
  const clean = pi({}, [user("café"), said("x ".repeat(20_000))]);
  const forms = [`\ufeff${clean.replaceAll("\n", "\r\n")}`, clean.trimEnd()];
  for (const form of forms) expect(turns(form)).toEqual(turns(clean));
  expect(() => turns(Buffer.from(`\ufeff${clean}`, "utf16le"))).toThrow("is not UTF-8");
});

test("secrets are masked, also where a long result is cut", () => {
  const output = `${"x ".repeat(340)}${token} ${"y ".repeat(5000)}end`;
  const [typed, result] = texts(pi({}, [user(`use ${token}`), tool("bash", { command: "env" }, output)]));
  expect(`${typed}${result}`).not.toContain("ghp_");
  expect(result).toMatch(/left out.*end$/s);
});

test("random damage never throws", () => {
  const clean = Buffer.from(
    pi({}, [user("a"), tool("bash", { command: "ls" }, "b"), said("c")]) + codex({}, [asked("d")]),
  );
  const header = clean.indexOf(10) + 1;
  let seed = 3;
  const next = (range) => {
    seed = (seed * 48271) % 2147483647;
    return seed % range;
  };
  for (let round = 0; round < 150; round++) {
    const bytes = Buffer.from(clean);
    for (let n = 0; n < 3; n++) bytes[header + next(bytes.length - header)] = next(256);
    for (const turn of turns(bytes)) expect(Date.parse(turn.timestamp)).not.toBeNaN();
  }
});

test("a rollout's tail gives usage, the latest request and a command's result", () => {
  const usage = (total_tokens) => ({ type: "token_usage_record", payload: { usage: { total_tokens } } });
  const lagging = event({
    type: "token_count",
    info: { last_token_usage: { total_tokens: 10 }, model_context_window: 900 },
  });
  const entries = [
    asked("first"),
    usage(10),
    asked("second"),
    ran("c1", "make", "o".repeat(70_000), 2),
    usage(50),
    lagging,
    ran("c10", "ls", "c1"),
  ];
  const file = saved(`${codex({}, entries)}{"type":"token_usage_record","pay`);
  expect(readRolloutUsage(file)).toEqual({ tokens: 50, window: 900 });
  expect(readRolloutUserMessage(file)).toMatchObject({ text: "second", typed: true });
  expect(readRolloutCommand(file, "c1")).toMatchObject({ command: "make", exitCode: 2, truncated: true });
  expect(readRolloutCommand(file, "c10")).toMatchObject({ output: "c1", truncated: false });
  expect(readRolloutCommand(file, "c2")).toBeUndefined();
  expect(readRolloutUsage(saved(codex({}, [...entries, { type: "compacted" }, lagging])))).toEqual({ window: 900 });
  expect([readRolloutUsage(null), readRolloutUsage(`${file}.gone`)]).toEqual([{}, {}]);
});
