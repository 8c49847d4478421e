import { renameSync } from "node:fs";
import { join } from "node:path";
import { createHarness, renderStats } from "@x/harness";
import { expect, it } from "vitest";
import { pi, user } from "../../../../sessions/test/transcripts.ts";
import { setUp, shell, textFor } from "../../../test/setup.ts";
import { answers, append, asks, claudeTranscript, sessionId } from "../../../test/transcripts.ts";

/** A harness that learns by itself, with a clock to move and a model of Claude Code's that gives these replies. */
function learner() {
  const { workspace } = setUp();
  let now = Date.now();
  const open = () => workspace.harness({ env: { ...workspace.env, WAYMARK_LEARN: "on" }, clock: () => new Date(now) });
  const prompts = [];
  const replies = [];
  async function complete(prompt) {
    prompts.push(prompt);
    const reply = replies.shift() ?? { claims: [], findings: [], records: [] };
    if (reply instanceof Error) throw reply;
    return JSON.stringify(reply);
  }
  const say = (n, ...texts) =>
    claudeTranscript(
      workspace,
      n,
      texts.map((text, at) => asks(`${n}-${text}`, n * 20 + at, text)),
    );
  const model = { host: "claude", complete };
  const harness = open();
  const run = async (other = model) => (await harness.learning.run({ model: other })).outcome;
  return { workspace, harness, open, model, prompts, replies, say, run, pass: (minutes) => (now += minutes * 60_000) };
}

it("runs once for what is new, only with that host's model, within the cap, and backs off after a failure", async () => {
  const { workspace, harness, open, model, prompts, replies, say, run, pass } = learner();
  say(1, "Fix the login.");
  expect([await run({ ...model, host: "codex" }), prompts]).toEqual(["idle", []]);
  const both = await Promise.all([harness, open()].map(({ learning }) => learning.run({ model })));
  expect([both.map(({ outcome }) => outcome).includes("learnt"), await run(), prompts.length]).toEqual([
    true,
    "idle",
    1,
  ]);

  say(2, "Now the logout.");
  replies.push(new Error("no credit"));
  expect([await run(), await run()]).toEqual(["failed", "backing-off"]);
  pass(16);
  expect(await run()).toBe("learnt");
  expect(prompts.at(-1)).toMatch(/^(?![\s\S]*Fix the login)[\s\S]*Now the logout/);
  expect(renderStats(await harness.stats())).toContain("Learning made 2 model calls");

  say(3, "And the signup.");
  const runWith = async (memory) => {
    workspace.write({ "../home/config.json": JSON.stringify({ memory }) });
    return (await open().learning.run({ model })).outcome;
  };
  expect([await runWith({ learn: false }), await runWith({ learnTokensPerDay: 2000 })]).toEqual(["off", "capped"]);
  pass(25 * 60);
  expect(await runWith({ learnTokensPerDay: 2000 })).toBe("learnt");
});

it("offers the history with its cost, and leaves it alone once that is declined", async () => {
  const { workspace, harness, model, prompts, say, run } = learner();
  say(1, "Fix the login.");
  workspace.write({ ".env": "DB_PASSWORD=orchard-7-lantern-42\n" });
  say(2, "Now the logout. Sign in with orchard-7-lantern-42 first.");
  const offer = await harness.learning.offer({ models: [model] });
  expect(offer.text).toMatch(/2 conversations can be read by the model of Claude Code: about [\d,]+ tokens/);
  expect((await harness.learning.offer({ models: [] })).text).toContain("No model is at hand for 2 conversations");
  await harness.learning.decline();
  expect([await run(), prompts]).toEqual(["idle", []]);
  const seen = [];
  await harness.consolidate({ models: [model], onRead: (progress) => seen.push(progress) });
  expect(seen).toEqual([{ host: "claude", done: 2, total: 2 }]);
  expect(prompts[0]).toMatch(/Sign in with \[masked/);
});

it("merges findings, lets the later word win, ranks what was said twice first, and files a decision", async () => {
  const { workspace, harness, replies, say, run } = learner();
  const chores = Array.from({ length: 12 }, (_, n) => `chore${"abcdefghijkl"[n]}x matters here`);
  say(1, "Ugh, you pushed again without asking.", "Logs go to syslog these days.", ...chores);
  say(
    2,
    "Why did you push? I do that myself.",
    "We moved logging to journald.",
    "Take Postgres over Redis, for transactions.",
  );
  const push = { type: "tool_use", id: "t", name: "Bash", input: { command: "git push origin main" } };
  claudeTranscript(workspace, 2, [answers("a", 45, {}, { content: [push] })]);
  const decision = { kind: "decision", question: "Where do jobs go?", alternatives: ["Redis"], reason: "transactions" };
  const claims = [
    { claim: "Ask before pushing.", quote: "you pushed again" },
    { claim: "Logs go to syslog.", quote: "Logs go to syslog" },
    ...chores.map((quote) => ({ claim: `Mind ${quote.split(" ")[0]}.`, quote })),
    { claim: "The user pushes.", quote: "I do that myself", kind: "rule", enforces: { forbidCommands: ["git push"] } },
    { claim: "Journald gets the output.", quote: "moved logging to journald" },
    { claim: "Postgres", quote: "Take Postgres over Redis", ...decision },
  ];
  replies.push(
    { claims },
    {
      findings: [
        { id: "f15", same: "f1" },
        { id: "f16", against: "f2" },
      ],
    },
  );
  await run();
  const { inbox, libraries } = harness;
  const { items, omitted } = await inbox.questions({ limit: 50 });
  expect([items.length, omitted]).toEqual([10, 0]);
  const [first, chosen, logs] = items;
  expect([first.claim, chosen.claim, logs.claim]).toEqual([
    "The user pushes.",
    "Postgres",
    "Journald gets the output.",
  ]);
  expect((await (await libraries.memory()).recall("syslog")).items).toEqual([]);
  expect(first).toMatchObject({
    item: { timesSaid: 2 },
    firings: { count: 1, examples: [{ what: "git push origin main" }] },
  });
  const [{ conversation, line }] = first.sources;
  const page = await (await libraries.sessions()).show(conversation, { around: line });
  expect([conversation, page.items.find((turn) => turn.line === line).text]).toEqual([
    sessionId(2),
    expect.stringContaining("myself"),
  ]);

  const talk = harness.conversation({ id: "next" });
  const started = await talk.start();
  expect(textFor(started, "user")).toContain("10 items to review");
  expect(
    textFor(started, "system") + textFor(await talk.userMessage({ text: "Who pushes?", typed: true }), "model"),
  ).not.toContain("The user pushes");
  expect(textFor(await harness.conversation({ id: "later" }).start(), "user")).toBe("");

  const enforces = { forbids: { commands: ["git push --force"] } };
  expect(await inbox.firings(first.id, enforces)).toMatchObject({ count: 0 });
  await inbox.answer(first, "revise", { claim: "Force-pushes are for the user.", enforces });
  expect(await talk.beforeTool(shell("git push --force"))).toMatchObject([{ type: "block" }]);
  expect(await inbox.answer(chosen, "approve")).toContain("is now the decision");
  expect((await (await libraries.decisions()).search({})).items).toMatchObject([
    {
      context: "Where do jobs go?",
      choices: [{ text: "Postgres" }, { text: "Redis" }],
      rationale: "transactions",
      maker: "human",
    },
  ]);
  expect((await inbox.questions({ limit: 0 })).omitted).toBe(10);
});

it("counts the past commits that a rule about a check would have stopped", async () => {
  const { workspace, harness, say } = learner();
  say(1, "Fix the login.");
  const edit = ["Edit", { file_path: join(workspace.cwd, "a.js") }];
  const run = (command) => ["Bash", { command }];
  const calls = [
    edit,
    run("git commit -m early"),
    run("npm run lint"),
    run("git commit -m fine"),
    edit,
    run("git commit -m late"),
  ];
  for (const [at, [name, input]] of calls.entries()) {
    const id = `t${at}`;
    const call = answers(id, 21 + at, {}, { content: [{ type: "tool_use", id, name, input }] });
    claudeTranscript(workspace, 1, [
      call,
      asks(`r${at}`, 21 + at, [{ type: "tool_result", tool_use_id: id, content: "ok" }]),
    ]);
  }
  const enforces = { before: { commands: ["git commit"], checks: ["any:lint"] } };
  (await harness.libraries.memory()).propose({ claim: "Lint comes first.", enforces });
  const [{ firings }] = (await harness.inbox.questions()).items;
  expect(firings.examples.map(({ what }) => what)).toEqual(["git commit -m late", "git commit -m early"]);
});

it("tells a new conversation where the last one on this branch stopped, even after a weekend", async () => {
  const { workspace, open, harness, say, pass } = learner();
  const preamble = `<system_instruction>\n${"You are working inside Acme. ".repeat(40)}\n</system_instruction>`;
  say(1, `${preamble}\n\nFix the login bug. ${"It is long. ".repeat(90)}`);
  claudeTranscript(workspace, 1, [answers("a", 25, {})]);
  await (await harness.libraries.captures()).run({ command: [process.execPath, "-e", "process.exit(1)"], check: true });
  pass(65 * 60);
  const recap = async (id) => textFor(await open().conversation({ id }).start({ recap: true }), "model");
  const text = await recap("monday");
  expect(text).toMatch(/2026-03-01[\s\S]*Asked: Fix the login bug\.[\s\S]*Outcome: Done\.[\s\S]*FAIL exit 1.* ago/);
  expect(Buffer.byteLength(text)).toBeLessThan(400);
  const sessions = await harness.libraries.sessions();
  expect((await sessions.list()).items[0].title).toMatch(/^Fix the login bug/);
  expect((await sessions.search("Acme", { role: "user" })).items).toEqual([]);
  workspace.git("checkout", "-b", "other");
  expect(await recap("elsewhere")).toBe("");
});

it("follows a renamed repository, and says when a removed worktree had conversations", async () => {
  const { workspace, harness, say } = learner();
  (await harness.libraries.memory()).add({ claim: "Prices are integer cents." });
  say(1, "Add a retry.");
  const gone = { env: workspace.env, cwd: join(workspace.cwd, "../wt") };
  claudeTranscript(gone, 2, [{ ...asks("g", 1, "Fix the login bug."), gitBranch: "feat" }]);
  expect((await harness.consolidate()).text).toContain("1 conversation is from a folder that is gone");
  expect((await harness.consolidate({ includeGone: true })).conversations.read).toBe(1);

  const cwd = `${workspace.cwd}-renamed`;
  renameSync(workspace.cwd, cwd);
  const moved = createHarness({ cwd, home: workspace.home, env: workspace.env });
  expect((await (await moved.libraries.sessions()).search("retry")).items).toHaveLength(1);
});

it.each([
  [["Triage this issue: it is slow. Always run scripts/setup.sh before committing."], "waiting"],
  [["Triage this issue.\nAlways run scripts/setup.sh before committing.", "Now label it."], "waiting"],
  [["Hello.", "Good. Always run scripts/setup.sh before committing."], "saved"],
])("allows that a script may have opened a conversation of Pi's: %j", async (prompts, outcome) => {
  const { workspace, harness } = setUp();
  const lines = prompts.map((text) => user(text));
  append(join(workspace.env.PI_CODING_AGENT_DIR, "sessions/p/a.jsonl"), pi({ cwd: workspace.cwd }, lines));
  expect((await harness.consolidate()).outcomes).toMatchObject([{ outcome }]);
});
