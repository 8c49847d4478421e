import { appendFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { codex, event, pi, said, user } from "../../../../sessions/test/transcripts.ts";
import { setUp } from "../../../test/setup.ts";
import { answers, append, asks, boundary, claudeTranscript, longWrite, sessionId } from "../../../test/transcripts.ts";
import catalogue from "./catalogue.generated.json" with { type: "json" };
import { openPriceTable } from "./prices.ts";
import { renderSpending } from "./text.ts";

const PLAIN = { input_tokens: 1000, output_tokens: 10 };
const model = "made-up-1";
const config = { prices: { [model]: { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5 } } };
const cached = (read, written) => ({ cache_read_input_tokens: read, cache_creation_input_tokens: written });

it.each([
  ["under its own id", {}],
  ["as a fork", { forkedFrom: { sessionId: sessionId(1) } }],
  ["under the old id", { sessionId: sessionId(1) }],
])("counts once a request that a later transcript repeats %s", async (_name, copied) => {
  const { workspace, harness } = setUp();
  const first = [asks("u1", 0), answers("msg_1", 0, PLAIN)];
  claudeTranscript(workspace, 1, first);
  const copies = first.map((line) => ({ ...line, ...copied }));
  claudeTranscript(workspace, 2, [...copies, asks("u2", 1), answers("msg_2", 1, PLAIN)]);
  expect((await harness.stats()).usage).toMatchObject({ requests: 2, cost: 2100, conversations: 2 });
});

it("prices a one-hour write at twice plain input, beside a five-minute one in the same request", async () => {
  const { workspace, harness } = setUp();
  const usage = { ...longWrite(10_000), cache_creation_input_tokens: 14_000 };
  claudeTranscript(workspace, 1, [asks("u1", 0), answers("msg_1", 0, usage)]);
  expect((await harness.stats()).usage.cost).toBe(20_000 + 5000);
});

it("finds a model under a gateway's name, and never guesses at one that is not listed", () => {
  const priceOf = openPriceTable();
  const dollars = (name) => priceOf({ model: name, input: 1000, cacheRead: 0, cacheWrite: 0, output: 0 }).dollars;
  const names = ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "anthropic/claude-haiku-4.5", "claude-haiku-4-5[1m]"];
  expect(names.map(dollars)).toEqual([0.001, 0.001, 0.001]);
  expect(["claude-haiku-4-55", "constructor", undefined].map(dollars)).toEqual([undefined, undefined, undefined]);
});

it("knows Bedrock's short names, and takes the user's prices as they are written", () => {
  const usage = { input: 1e6, cacheRead: 0, cacheWrite: 0, output: 0 };
  const names = ["global.anthropic.claude-opus-4-6-v1", "us.anthropic.claude-opus-4-5-20251101-v1:0[1m]"];
  expect(names.map((model) => openPriceTable()({ ...usage, model }).dollars)).toEqual([5, 5]);
  const priceOf = openPriceTable({ mine: { input: 1, output: 1, cacheWrite: 0 }, "far/mine": { input: 9, output: 9 } });
  expect(priceOf({ ...usage, cacheWrite: 1e6, model: "mine" }).dollars).toBe(1);
  expect(priceOf({ ...usage, model: "far/mine" }).dollars).toBe(9);
});

it("prices retired models, and gives every model's output a price", () => {
  const dollars = (model) => openPriceTable()({ model, input: 1e6, cacheRead: 0, cacheWrite: 0, output: 1e6 }).dollars;
  const prices = {
    "claude-sonnet-4-20250514": 18,
    "claude-opus-4@20250514": 90,
    "claude-3-5-haiku-20241022": 4.8,
    "anthropic.claude-3-5-sonnet-20241022-v2:0": 18,
    "anthropic/claude-3.7-sonnet": 18,
    "o4-mini-2025-04-16": 5.5,
    "codex-mini-latest": 7.5,
  };
  for (const [model, price] of Object.entries(prices)) expect(dollars(model), model).toBeCloseTo(price);
  expect(Object.values(catalogue.models).filter(({ output }) => !output)).toEqual([]);
});

it("tells of a damaged line each time, but not of a blank one or a last one that is half written", async () => {
  const { workspace, harness } = setUp();
  const file = claudeTranscript(workspace, 1, [asks("u1", 0), answers("msg_1", 0, PLAIN)]);
  appendFileSync(file, '{"type":"assistant","mess\n\r\n');
  claudeTranscript(workspace, 1, [asks("u2", 1), answers("msg_2", 1, PLAIN)]);
  appendFileSync(file, '{"type":"user"');
  const expected = { total: { requests: 2 }, problems: [`${file}: lines that are not JSON were skipped (1).`] };
  expect([await harness.spending(), await harness.spending()]).toMatchObject([expected, expected]);
});

it("prices a request in fast mode as such", async () => {
  const { workspace, harness } = setUp();
  const reply = (speed) => answers(speed, 0, { input_tokens: 1e6, speed }, { model: "claude-opus-5-5" });
  claudeTranscript(workspace, 1, [asks("u1", 0), reply("fast"), reply("standard")]);
  expect((await harness.spending()).models).toMatchObject([
    { model: "claude-opus-5-5-fast", dollars: 8 },
    { model: "claude-opus-5-5", dollars: 4 },
  ]);
});

it("gives dollars by model, project and conversation, with subagents, and names a model that has no price", async () => {
  const { workspace, harness } = setUp({}, { config });
  claudeTranscript(workspace, 1, [asks("u1", 0, "Mend the parser."), answers("msg_1", 0, PLAIN, { model })]);
  claudeTranscript(workspace, 1, [asks("u2", 1), answers("msg_2", 1, PLAIN, { model })], "helper");
  claudeTranscript({ ...workspace, cwd: "/gone" }, 2, [asks("u3", 2), answers("msg_3", 2, PLAIN, { model: "other" })]);
  const here = await harness.spending();
  expect(here.conversations.items).toMatchObject([
    { title: "Mend the parser.", subagents: ["helper"], dollars: 0.021 },
  ]);

  const all = await harness.spending({ everywhere: true });
  expect(all.projects.map(({ project }) => project)).toEqual([workspace.cwd, "/gone"]);
  expect(all).toMatchObject({ unknownModels: ["other"], total: { requests: 3, unpriced: 1, dollars: 0.021 } });
  expect(renderSpending(all)).toMatch(/cost over \$0\.02.*\n.*no known price: other/);

  claudeTranscript(workspace, 1, [asks("u4", 3), answers("msg_4", 3, PLAIN, { model })]);
  expect((await harness.spending()).total.requests).toBe(3);
  // The cache follows the period and the prices.
  const since = new Date("2026-03-01T12:02:00Z");
  const totals = [await harness.spending({ since }), await harness.spending(), await workspace.harness().spending()];
  expect(totals.map(({ total }) => [total.requests, total.unpriced])).toEqual([
    [1, 0],
    [3, 0],
    [3, 3],
  ]);
});

it("counts the agents of a workflow, and takes its journal for no transcript", async () => {
  const { workspace, harness } = setUp();
  claudeTranscript(workspace, 1, [asks("u1", 0), answers("msg_1", 0, PLAIN)]);
  const file = claudeTranscript(workspace, 1, [asks("u2", 1), answers("msg_2", 1, PLAIN)], "a1");
  const run = join(dirname(file), "workflows/wf_1");
  append(join(run, "journal.jsonl"), '{"type":"started"}\n');
  renameSync(file, join(run, "agent-a1.jsonl"));
  const { conversations, problems } = await harness.spending({ everywhere: true });
  expect([conversations.items, problems]).toMatchObject([[{ requests: 2, subagents: ["a1"] }], []]);
});

it("charges a file for every request that carried it, and marks the pause and the fold on the timeline", async () => {
  const { workspace, harness } = setUp({ "CLAUDE.md": "x".repeat(4000) }, { config });
  const read = [{ type: "tool_use", id: "t1", name: "Read", input: { file_path: "/src/big.ts" } }];
  const result = [{ tool_use_id: "t1", type: "tool_result", content: "x".repeat(200_000) }];
  claudeTranscript(workspace, 1, [
    asks("u1", 0),
    answers("m1", 0, cached(0, 10_000), { model, content: read }),
    asks("u2", 0, result),
    answers("m2", 1, cached(10_000, 50_000), { model }),
    asks("u3", 90),
    answers("m3", 90, cached(0, 60_000), { model }),
    boundary(91),
    { ...answers("m3", 90, { input_tokens: 5, output_tokens: 5 }, { model }), copyOf: "line-m3" },
    asks("u4", 91, "<waymark-folded>\nRead big.ts\n</waymark-folded>"),
    answers("m4", 92, cached(10_000, 100), { model }),
  ]);
  const { total, parts, costliest, savings } = await harness.spending();
  expect(total.requests).toBe(4);
  expect(Object.values(parts).reduce((sum, dollars) => sum + dollars)).toBeCloseTo(total.dollars, 4);
  expect(costliest.files).toMatchObject([{ name: "/src/big.ts", dollars: expect.closeTo(2 * 0.05 * 12.5, 2) }]);
  expect(costliest.pauses).toMatchObject([{ idleSeconds: 89 * 60, dollars: expect.closeTo(0.06 * 11.5, 4) }]);
  expect(costliest.instructions).toMatchObject([{ name: join(workspace.cwd, "CLAUDE.md"), tokens: 1000 }]);
  expect(savings.map(({ kind }) => kind)).toEqual(["file", "pauses"]);

  const { requests } = await harness.timeline("00000001");
  expect(requests.map(({ marks }) => marks)).toEqual([[], [], ["cold"], ["fold"]]);
  expect(requests.map(({ context }) => Math.round(context.files / 1000))).toEqual([0, 50, 50, 0]);
  await expect(harness.timeline("9")).rejects.toThrow(/no conversation "9"/);
});

it("counts a Codex request once in its two forms and in a fork, and a subagent's like request apart", async () => {
  const { workspace, harness } = setUp();
  const usage = { input_tokens: 1000, cached_input_tokens: 400, output_tokens: 10 };
  const turn = (id) => [
    { type: "turn_context", payload: { turn_id: id, model: "gpt-5.5" } },
    { type: "response_item", payload: { type: "message", role: "assistant", content: "Done." } },
    { type: "token_usage_record", payload: { usage, thread_token_usage: usage } },
    event({ type: "token_count", info: { last_token_usage: usage, total_token_usage: usage } }),
  ];
  const write = (meta, lines) =>
    append(join(workspace.env.CODEX_HOME, `sessions/${meta.id}.jsonl`), codex({ cwd: workspace.cwd, ...meta }, lines));
  const [nextTurn, , , sameCount] = turn("next");
  write({ id: "a" }, [...turn("1"), nextTurn, sameCount]);
  write({ id: "b", forked_from_id: "a" }, turn("1"));
  write({ id: "c", parent_thread_id: "a" }, turn("2"));
  const { models, conversations } = await harness.spending();
  expect(models).toMatchObject([{ model: "gpt-5.5", requests: 2, tokens: { input: 1200, cacheRead: 800 } }]);
  expect(conversations.items).toMatchObject([{ id: "a", subagents: ["c"] }]);
});

it("counts what Pi paid on an abandoned branch and to keep the cache warm, at the prices that it recorded", async () => {
  const { workspace, harness } = setUp();
  const usage = { input: 100, output: 1, cost: { total: 0.25 } };
  const reply = { type: "message", message: { ...said("Fine.").message, usage } };
  const lines = [user("Hi."), reply, { ...reply, parentId: "e0" }, { type: "usage", kind: "cache_warm", usage }];
  append(join(workspace.env.PI_CODING_AGENT_DIR, "sessions/p/a.jsonl"), pi({ cwd: workspace.cwd }, lines));
  expect((await harness.spending()).total).toMatchObject({ requests: 3, dollars: 0.75 });
});
