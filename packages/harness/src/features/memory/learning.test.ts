import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { setUp, textFor } from "../../../test/setup.ts";

const RULE = "Always run the tests before publishing.";
const CORRECTION = "No, we use vitest here, not jest.";
const IN_PI = { host: "pi" };
const say = (talk, text, typed = true) => talk.userMessage({ text, typed });
const settle = (talk) => talk.turnEnd({ finished: { counts: { user: 1, assistant: 1, tool: 0 }, lastReply: "Done." } });

it("saves a typed rule with a notice that names the undo, and does not repeat it to the model", async () => {
  const actions = await say(setUp({}, IN_PI).talk, RULE);
  expect(textFor(actions, "user")).toMatch(/Remembered .*\nWhat it enforces: before.*\n.*waymark memory undo m/);
  expect(textFor(actions, "model")).toBe("");
});

it("asks once about a correction, when the agent has settled", async () => {
  const { talk } = setUp();
  expect([await say(talk, CORRECTION), await talk.turnEnd()]).toEqual([[], []]);
  expect(await settle(talk)).toMatchObject([{ type: "ask", question: { claim: "We use vitest here, not jest." } }]);
  expect(await settle(talk)).toEqual([]);
});

it("gives a one-line notice in a host that cannot ask", async () => {
  const { talk } = setUp({}, IN_PI, { persist: true });
  expect(textFor(await say(talk, CORRECTION), "user")).toMatch(/^.*vitest.*waymark memory inbox$/);
  expect(await settle(talk)).toEqual([]);
});

it("learns nothing from an extension or a parent agent, and captures no child", async () => {
  const { talk, harness } = setUp();
  const child = harness.conversation({ id: "child", child: true });
  await say(talk, RULE, false);
  await say(child, RULE);
  await settle(child);
  const memory = await harness.libraries.memory();
  expect([memory.list().items, (await memory.inbox()).items, memory.rawMemories()]).toEqual([[], [], []]);
});

it("captures under the settings", async () => {
  const { talk, harness } = setUp({}, { config: { capture: { captureContext: true } } });
  for (const text of ["Fix the login.", "Thanks."]) {
    await say(talk, text);
    await settle(talk);
  }
  expect((await harness.libraries.memory()).rawMemories()).toMatchObject([
    { task: "Fix the login.", preview: "Done." },
  ]);
});

it("adds nothing when its own block is fed back ten times", async () => {
  const { talk, harness } = setUp();
  await say(talk, `${RULE} Never commit to main.`);
  const memory = await harness.libraries.memory();
  const before = memory.list().items;
  expect(before).toHaveLength(2);
  for (let round = 0; round < 10; round++) {
    const next = harness.conversation({ id: `round ${round}` });
    const { text } = await memory.context();
    await say(next, textFor(await next.start(), "system"));
    await say(next, text.replace(/<\/?waymark.*>/g, ""));
    await settle(next);
  }
  expect([memory.list().items, (await memory.inbox()).items]).toEqual([before, []]);
});

it("lets the user, and not the model, bring back a rule that was undone", async () => {
  let time = Date.now();
  const { talk, harness } = setUp({}, { clock: () => new Date(time++) });
  const memory = await harness.libraries.memory();
  const claim = "Invoices are numbered by year.";
  const remember = async () => (await talk.call("waymark_remember", { claim })).text;
  await say(talk, claim);
  await remember();
  memory.reject([(await memory.inbox()).items[0].id]);
  expect(await remember()).toContain("Not saved");
  await say(talk, claim);
  expect(await remember()).toContain("waits in the inbox");
});

it("consolidates the repository's transcripts, by call and by tool", async () => {
  const dir = scratchDir();
  const prompts = [];
  const complete = async (prompt) => prompts.push(prompt) && '{"claims": [], "records": []}';
  const { talk, harness } = setUp({}, { transcriptDirs: [dir], complete });
  const timestamp = new Date().toISOString();
  const said = (id, parentId, content) => ({
    type: "message",
    id,
    parentId,
    timestamp,
    message: { role: "user", content },
  });
  const entries = [
    { type: "session", version: 3, id: "past", timestamp, cwd: harness.workspace.root },
    said("a", null, "Hello"),
    said("left behind", "a", "Never commit to main."),
    said("b", "a", RULE),
  ];
  writeFileSync(join(dir, "past.jsonl"), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  const memory = await harness.libraries.memory();
  expect((await harness.consolidate({ dryRun: true })).text).toContain(`add: ${RULE} (would be saved)`);
  expect(memory.list().items).toEqual([]);
  expect((await talk.call("waymark_memory", { action: "consolidate" })).text).toContain("Read 1 conversation");
  expect(textFor(await talk.turnEnd(), "user")).toContain("To undo");
  expect(memory.list().items).toMatchObject([{ claim: RULE }]);
  expect([(await harness.consolidate()).calls, prompts.length]).toEqual([0, 3]);
});

it("dates a quotation by the user's message, and not by the call that cites it", async () => {
  let now = "2026-04-01T09:00:00.000Z";
  const { talk, harness } = setUp({}, { clock: () => new Date(now) });
  const quote = "The staging box is slow on Mondays.";
  await say(talk, quote);
  now = "2026-04-01T17:00:00.000Z";
  await talk.call("waymark_remember", { claim: "Staging is slow on Mondays.", quote });
  expect((await (await harness.libraries.memory()).inbox()).items).toMatchObject([
    { evidence: [{ kind: "quote", at: "2026-04-01T09:00:00.000Z" }] },
  ]);
});
