import { existsSync } from "node:fs";
import { join } from "node:path";
import { memoryLogStorage } from "@x/harness";
import { openMemory } from "@x/memory-governance";
import { writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { log, setUp, shell, textFor } from "../../test/setup.ts";

const ownStorage = () => ({ storage: { memory: { project: memoryLogStorage(), global: memoryLogStorage() } } });

async function allThatIsSeen(harness) {
  const talk = harness.conversation({ id: "one", persist: true });
  const calls = [
    ["waymark_recall", { query: "zebra last time" }],
    ["waymark_notes", {}],
    ["waymark_handoff", { resume: "latest" }],
    ["waymark_output", { search: "zeb" }],
  ];
  const texts = [JSON.stringify(await talk.start()), JSON.stringify((await harness.libraries.memory()).rawMemories())];
  for (const [name, args] of calls) texts.push((await talk.call(name, args)).text);
  return texts;
}

it.each([
  ["names", () => [{ tenant: "a" }, { tenant: "b" }]],
  ["storages of one name", () => [ownStorage(), ownStorage()]],
])("lets nothing cross between tenants with their own %s", async (_name, make) => {
  const { workspace } = setUp();
  const [first, second] = make();
  const harness = workspace.harness(first);
  const talk = harness.conversation({ id: "one", persist: true });
  (await harness.libraries.memory()).add({ claim: "Always feed the zebra.", scope: { level: "global" } });
  await talk.userMessage({ text: "Count the zebra herd.", typed: true });
  await talk.call("waymark_remember", { claim: "The zebra is lame.", note: true });
  await talk.call("waymark_notebook", { page: "zebra", text: "Stripes." });
  await talk.afterTool(shell("make"), { output: log("zebra"), exitCode: 1 });
  await talk.turnEnd({ finished: { lastReply: "Six?" } });
  await talk.call("waymark_handoff", { brief: "The zebra count is half done." });

  expect((await allThatIsSeen(workspace.harness(second))).join()).not.toMatch(/zebra/i);
  for (const text of await allThatIsSeen(workspace.harness(first))) expect(text).toContain("zebra");
  expect(existsSync(join(workspace.cwd, "AGENT_WORKBOOK.md"))).toBe(false);
});

it("keeps the operator's settings for a tenant, and what the first release stored for it", async () => {
  const { workspace, talk } = setUp();
  await talk.call("waymark_notebook", { page: "plan", text: "From before." });
  const options = ownStorage();
  openMemory({ storage: options.storage.memory }).add({ claim: "Prices are integer cents." });
  writeFiles(workspace.home, { "config.json": '{"policy":{"readOnly":true}}' });
  const tenant = workspace.harness(options).conversation({ id: "one" });
  expect(textFor(await tenant.start(), "system")).toContain("integer cents");
  expect((await tenant.call("waymark_notes", { page: "plan" })).text).toBe("From before.");
  expect(await tenant.isReadOnly()).toBe(true);
});

it("gives a remote executor only the environment that was given, and claims nothing about its files", async () => {
  const jobs = [];
  async function executor(job) {
    job.onOutput(Buffer.from(log(jobs.push(job) === 1 ? "not ok 1 adds" : "ok 1 adds")), 1);
    return { exitCode: jobs.length === 1 ? 1 : 0 };
  }
  const { talk } = setUp({}, { executor, env: undefined });
  const run = async (cwd) => (await talk.call("waymark_run", { command: "npm test", cwd })).text;
  await run("only/there");
  expect(await run("only/there")).toMatch(/^PASS(?![\s\S]*flaky)/i);
  expect(await run("/srv/app")).toMatch(/^PASS/);
  expect(Object.keys(jobs[0].env).sort()).toEqual(["WAYMARK_AGENT", "WAYMARK_TASK"]);
  expect((await talk.call("waymark_output", {})).text).toMatch(/cannot tell/i);
});
