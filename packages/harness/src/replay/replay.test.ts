import { join } from "node:path";
import { expect, it } from "vitest";
import { codex } from "../../../sessions/test/transcripts.ts";
import { setUp } from "../../test/setup.ts";
import { answers, append, asks, boundary, claudeTranscript, longWrite, sessionId } from "../../test/transcripts.ts";
import { renderReplay, replay } from "./index.ts";

const PLAIN = { input_tokens: 1000, output_tokens: 10 };

/** Replays Claude Code transcripts with these lines. */
async function replayOf(...transcripts) {
  const { workspace, harness } = setUp();
  for (const [at, lines] of transcripts.entries()) claudeTranscript(workspace, at + 1, lines);
  const replayed = await replay({ env: workspace.env });
  const total = (key) => replayed.items.reduce((sum, { without }) => sum + without[key], 0);
  return { ...replayed, harness, total, text: renderReplay(replayed) };
}

it.each([{}, { forkedFrom: { sessionId: sessionId(1) } }, { sessionId: sessionId(1) }])(
  "counts once a request that a later transcript repeats with %o",
  async (copied) => {
    const first = [asks("u1", 0), answers("msg_1", 0, PLAIN)];
    const copies = first.map((line) => ({ ...line, ...copied }));
    const { total } = await replayOf(first, [...copies, asks("u2", 1), answers("msg_2", 1, PLAIN)]);
    expect([total("requests"), total("cost")]).toEqual([2, 2100]);
  },
);

it("pays what stats does, and lets recorded usage say whether a pause lost the cache", async () => {
  const how = { model: "claude-haiku-4-5" };
  const first = [asks("u1", 0), answers("msg_1", 0, longWrite(50_000), how)];
  const warm = await replayOf([
    ...first,
    asks("u2", 40),
    answers("msg_2", 40, { cache_read_input_tokens: 50_000 }, how),
  ]);
  expect([warm.cold.requests, warm.total("cost")]).toEqual([0, 105_000]);
  expect(warm.all.dollars.without).toBeCloseTo((await warm.harness.spending()).total.dollars, 6);
  // Its standing prompt would have been shorter.
  expect(warm.all.cost).toBeLessThan(0.95);
  const cold = await replayOf([...first, asks("u2", 10), answers("msg_2", 10, longWrite(50_000), how)]);
  expect(cold.cold).toEqual({ requests: 1, share: expect.closeTo(0.475, 2) });
});

it("credits a shorter standing prompt at the price of a read, where the cache had it from the start", async () => {
  const usage = { cache_read_input_tokens: 20_000, cache_creation_input_tokens: 100 };
  const { items } = await replayOf([
    asks("u1", 0, "word ".repeat(4000)),
    answers("msg_1", 0, { ...usage, input_tokens: 4900 }),
  ]);
  const [{ without, with: slim }] = items;
  expect((without.cost - slim.cost) / (without.input - slim.input)).toBeCloseTo(0.1, 1);
});

it("counts a compacted conversation once, and does not charge one that had Waymark for it again", async () => {
  const summary = { ...asks("s", 2, "This session is being continued from before."), isCompactSummary: true };
  const compacted = [asks("u1", 0), answers("m1", 0, PLAIN), boundary(1), summary, answers("m2", 2, PLAIN)];
  const attachment = { type: "hook_additional_context", content: ["<waymark-policy>\nCheck.\n</waymark-policy>"] };
  const had = [asks("u2", 3), { type: "attachment", uuid: "a", attachment }, answers("m3", 3, PLAIN)];
  const { all, items, text } = await replayOf(compacted, had);
  expect(all).toMatchObject({ conversations: 1, contexts: 2 });
  expect(text).toMatch(/^With Waymark, 1 conversation would[\s\S]*already had Waymark: 1 conversation\./);
  expect(items.at(-1).with).toEqual(items.at(-1).without);
});

it("credits Codex with a digest for a command, but not for a script in code mode", async () => {
  const { workspace } = setUp();
  const item = (payload) => ({ type: "response_item", payload });
  const log = Array.from({ length: 3000 }, (_, n) => `compiling module ${n}`).join("\n");
  const calls = {
    direct: { type: "function_call", name: "exec_command", arguments: '{"cmd":"make"}' },
    script: { type: "custom_tool_call", name: "exec", input: 'text(await tools.exec_command({cmd:"make"}))' },
  };
  for (const [id, call] of Object.entries(calls)) {
    const lines = [
      item({ type: "message", role: "user", content: "Build it." }),
      item({ ...call, call_id: "1" }),
      item({ type: `${call.type}_output`, call_id: "1", output: `Process exited with code 0\nOutput:\n${log}` }),
      item({ type: "message", role: "assistant", content: "Built." }),
    ];
    append(join(workspace.env.CODEX_HOME, `sessions/${id}.jsonl`), codex({ cwd: workspace.cwd, id }, lines));
  }
  const { items } = await replay({ env: workspace.env });
  const saves = Object.fromEntries(items.map((each) => [each.id, each.with.cost < each.without.cost]));
  expect(saves).toEqual({ direct: true, script: false });
});
