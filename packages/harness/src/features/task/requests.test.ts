import { scriptedModel, testAgent } from "@x/harness/testing";
import { expect, it } from "vitest";
import { setUp, shell, textFor } from "../../../test/setup.ts";

const TASK = "Move the exporter to streaming. Leave the CSV header alone.";
const say = (talk, text) => talk.userMessage({ text, typed: true });

async function cut(talk, brief) {
  await talk.call("waymark_handoff", { brief });
  return (await talk.turnEnd()).find(({ type }) => type === "cut");
}

it("carries the task and its constraint through a go-ahead and a chain of handoffs, each once", async () => {
  const { talk } = setUp();
  await say(talk, TASK);
  await talk.turnEnd({ finished: { lastReply: "Here is the plan." } });
  await say(talk, "yes, go on");
  const first = await cut(talk, "The reader is done.");
  await say(talk, "Also gzip the output.");
  const { summary } = await cut(talk, "The writer is next.");
  expect(summary.match(/Leave the CSV header alone/g)).toHaveLength(1);
  expect(summary).toMatch(/Go on with this work[\s\S]*Also gzip the output[\s\S]*The reader is done/);
  expect(summary).not.toContain("Finished");
  const query = /waymark_recall with query (\w+)/.exec(summary)[1];
  expect(query).toBe(first.handoff);
  expect((await talk.call("waymark_recall", { query })).text).toContain("The reader is done.");
});

it("gives the record to another host that resumes, and to its own later compaction", async () => {
  const { talk, workspace } = setUp();
  await say(talk, TASK);
  await talk.call("waymark_handoff", { brief: "Half done." });
  const open = () => workspace.harness({ host: "Other" }).conversation({ id: "two", persist: true });
  expect((await open().call("waymark_handoff", { resume: "latest" })).text).toContain(TASK);
  expect(textFor(await open().contextCut(), "model")).toContain(TASK);
});

it("carries finished work as finished, and offers a handoff only until its work is done", async () => {
  const { talk, harness } = setUp();
  const offer = async (id) => textFor(await harness.conversation({ id }).start(), "model");
  await say(talk, TASK);
  await cut(talk, "Half done.");
  await talk.turnEnd({ finished: { lastReply: "Which encoding?" } });
  await talk.turnEnd({ finished: { lastReply: "Reading", interrupted: true } });
  expect(await offer("two")).toContain("A handoff was saved");
  await talk.turnEnd({ finished: { lastReply: "It streams now." } });
  expect(await offer("three")).toBe("");

  const { summary } = await cut(talk, "Nothing is left.");
  expect(summary).toMatch(/The work is finished[\s\S]*## Finished requests.*\n1\. Move the exporter/);
  expect(summary).not.toContain("Go on with");
  expect(await offer("four")).toBe("");
});

it("gives a child the user's words and the rules in force", async () => {
  const prompts = [];
  const runChild = async ({ prompt }) => ({ text: String(prompts.push(prompt)) });
  const { talk, harness } = setUp({}, {}, { runChild });
  (await harness.libraries.memory()).add({ claim: "Always indent with tabs.", kind: "instruction" });
  await say(talk, TASK);
  await talk.call("waymark_spawn", { tasks: "Find the callers." });
  expect(prompts[0]).toMatch(/Leave the CSV header alone[\s\S]*indent with tabs[\s\S]*Find the callers/);
});

it("gives a fresh context the rules that were saved after the standing prompt was made, and no others", async () => {
  const { talk, harness } = setUp();
  const memory = await harness.libraries.memory();
  memory.add({ claim: "Always indent with tabs.", kind: "instruction" });
  await talk.start();
  memory.add({ claim: "Never edit the changelog.", kind: "instruction" });
  for (const text of [(await cut(talk, "Next.")).summary, textFor(await talk.contextCut(), "model")]) {
    expect(text).toContain("Never edit the changelog.");
    expect(text).not.toContain("indent with tabs");
  }
});

it("keeps children's reports across a handoff", async () => {
  const { talk } = setUp({}, {}, { runChild: async () => ({ text: "Only the deque view cannot be sliced." }) });
  await talk.call("waymark_spawn", { tasks: ["Audit slicing."] });
  expect((await cut(talk, "Tests are next.")).summary).toContain("child-reports");
  expect((await talk.call("waymark_recall", { query: "slicing audit" })).text).toContain("Only the deque view");
});

it("says what a long record leaves out, and where that is", async () => {
  const { talk } = setUp();
  await say(talk, TASK);
  for (let n = 0; n < 60; n++) await say(talk, `Change column ${n} ${"to a wider type ".repeat(12)}`);
  const text = textFor(await talk.contextCut(), "model");
  expect(Buffer.byteLength(text)).toBeLessThan(4400);
  expect(text).toMatch(/CSV header alone[\s\S]*column 59 [\s\S]*\[\d+ messages left out/);
  const id = /waymark_output with id (\w+)/.exec(text)[1];
  expect((await talk.call("waymark_output", { id, search: "column 7 " })).text).toContain("wider type");
});

it("tells a new conversation what was done last time, as history and only when asked", async () => {
  const { talk, harness } = setUp({ "export.js": "1" });
  const decision = { context: "Stream API", choices: ["Generators", "Node streams"], chosen: 1 };
  async function work() {
    await talk.afterTool({ id: "1", kind: "write", paths: ["export.js"] });
    await talk.afterTool(shell("npm test"), { output: "ok", exitCode: 0 });
    await talk.afterTool(shell("git log"), { output: "commit 1", exitCode: 0 });
  }
  await say(talk, TASK);
  await work();
  await testAgent(talk, scriptedModel([{ name: "waymark_decide", args: decision }, "It streams now."])).prompt(
    "thanks",
  );

  const next = harness.conversation({ id: "two" });
  expect(textFor(await next.start(), "model")).toBe("");
  const { text } = await next.call("waymark_recall", { query: "what did we do last time?" });
  expect(text).toMatch(/History, not a rule.*\d{4}-\d\d-\d\d/);
  for (const part of [TASK, "- export.js", "Generators", "npm test", "Last reply: It streams now."])
    expect(text).toContain(part);
  expect(text).not.toMatch(/git log|- thanks/);
});

it("recalls a notebook page as it was written", async () => {
  const { talk } = setUp();
  await talk.call("waymark_notebook", { page: "findings", text: "Unrelated.\nThe retry loop is `i < n && ok`." });
  const { text } = await talk.call("waymark_recall", { query: "retry loop" });
  expect(text).toContain("notebook page findings: The retry loop is `i < n && ok`.");
});

it("recalls what this conversation said before its handoff, and not what is still in its context", async () => {
  const { talk } = setUp();
  const recall = async () => (await talk.call("waymark_recall", { query: "deque slicing audit" })).text;
  await say(talk, TASK);
  await talk.turnEnd({ finished: { lastReply: "The audit found that slicing a deque raises TypeError." } });
  expect(await recall()).not.toContain("TypeError");
  await cut(talk, "Tests are next.");
  expect(await recall()).toContain("raises TypeError");
});

it("says that a proposal waits, where a list of memory would look empty", async () => {
  const { talk } = setUp();
  const { text } = await talk.call("waymark_remember", { claim: "Tests are run with unittest." });
  expect(text).toContain("not a whole sentence that the user typed");
  expect((await talk.call("waymark_memory", { action: "list" })).text).toContain("1 in the inbox");
});
