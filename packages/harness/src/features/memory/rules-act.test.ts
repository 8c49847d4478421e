import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { posix, setUp, shell, textFor } from "../../../test/setup.ts";

const write = (path) => ({ id: "edit", kind: "write", paths: [path] });
const stopOf = (actions) => actions.find(({ type }) => type === "block")?.reason;

async function holding(...proposals) {
  const made = setUp();
  const memory = await made.harness.libraries.memory();
  return { ...made, memory, ids: proposals.map((proposal) => memory.add(proposal).record.id) };
}

it.each([write("test/specs/a.md"), shell("sed -i s/a/b/ test/specs/a.md"), shell("cd test && echo x > specs/a.md")])(
  "stops the first edit that a typed rule forbids, once, and quotes the rule: %j",
  async (call) => {
    const { talk } = setUp();
    await talk.userMessage({ text: "Never edit anything under test/specs", typed: true });
    expect(stopOf(await talk.beforeTool(shell("cat test/specs/a.md > copy.md")))).toBeUndefined();
    expect(stopOf(await talk.beforeTool(call))).toContain("Never edit anything under test/specs");
    await talk.turnEnd();
    expect(await talk.beforeTool(call)).toEqual([]);
  },
);

it.runIf(posix)("holds the run tool to the same rules, and gives it the lesson of an error", async () => {
  const { talk } = await holding(
    { claim: "Never touch the shared data.", when: { commands: ["echo reset"] } },
    { claim: "ECONNREFUSED on 5432 means that Postgres is down." },
  );
  const run = (command) => talk.call("waymark_run", { command });
  expect(await run("echo reset")).toMatchObject({ isError: true, text: expect.stringContaining("shared data") });
  await talk.turnEnd();
  expect((await run("echo reset")).isError).toBe(false);
  expect((await run("echo Error: ECONNREFUSED 5432; exit 1")).text).toContain("Postgres is down");
});

it("gives another path rule before the edit, and not again after it", async () => {
  const { talk } = await holding({ claim: "Run a && b > out.", scope: { level: "project", paths: ["billing/**"] } });
  expect(textFor(await talk.beforeTool(write("billing/a.ts")), "model")).toContain("Run a && b > out.");
  expect(await talk.afterTool(write("billing/a.ts"))).toEqual([]);
});

it("brings a record up for the error that a host's shell has just shown", async () => {
  const { talk } = await holding({ claim: "ECONNREFUSED on 5432 means that Postgres is down." });
  const after = (exitCode) => talk.afterTool(shell("npm test"), { output: "Error: ECONNREFUSED ::1:5432", exitCode });
  expect(textFor(await after(0), "model")).toBe("");
  expect(textFor(await after(1), "model")).toContain("Postgres is down");
});

it("shows the model the nearest record, and takes its word that the claim replaces it", async () => {
  const { talk, memory, ids } = await holding({ claim: "Pin dependencies to exact versions." });
  const claim = "Dependencies take caret ranges.";
  expect((await talk.call("waymark_remember", { claim })).text).toMatch(/Pin dependencies.*supersedes or sameAs/s);
  await talk.call("waymark_remember", { claim, supersedes: ids[0] });
  expect((await memory.inbox()).items).toMatchObject([{ claim, replaces: [{ id: ids[0] }] }]);
});

it("takes a note as text with its labels, lists by a filter, and exports as written", async () => {
  const { talk, memory } = await holding({ claim: "Logs rotate daily." });
  const labels = { topic: "billing", tags: ["money"], ruleType: "convention", confidence: 0.8 };
  const note = "Totals are a Map<string, Cents> && never floats.";
  await talk.call("waymark_remember", { note, when: ["invoice"], ...labels });
  const [waiting] = (await memory.inbox()).items;
  expect(waiting).toMatchObject({ claim: note, when: { words: ["invoice"] }, ...labels });
  await memory.approve([waiting.id]);
  for (const filter of ["billing", "topic:billing", "money", "convention", "floats"]) {
    const { text } = await talk.call("waymark_memory", { action: "list", filter });
    expect([text.includes(note), text.includes("Logs")], filter).toEqual([true, false]);
  }
  expect((await talk.call("waymark_memory", { action: "export" })).text).toContain(note);
  expect((await talk.call("waymark_remember", { claim: "CI is slow.", note: true })).text).toContain("a few days");
});

it("offers a project's Pi memory for import, once", async () => {
  const { harness } = setUp({ ".pi/MEMORY.md": "- Staging resets on Mondays.\n" }, { host: "pi" });
  const notices = async (id) => textFor(await harness.conversation({ id }).start(), "user");
  expect(await notices("first")).toMatch(/\.pi\/MEMORY\.md holds 1 note.*waymark memory import/);
  expect(await notices("second")).toBe("");
});

it("keeps a decision fresh while it is implemented, warns of a later change, and anchors it again", async () => {
  const source = (limit) => `export function retry() {\n  return ${limit};\n}\n`;
  const { talk, harness } = setUp({ "net.ts": source(1) });
  const edit = (limit) => writeFileSync(join(harness.workspace.root, "net.ts"), source(limit));
  const question = { context: "How often to retry", choices: ["Once", "Three times"], chosen: 2 };
  await talk.call("waymark_decide", { ...question, files: ["net.ts::retry"] });
  const decisions = await harness.libraries.decisions();
  const [{ id }] = decisions.list().items;
  const freshness = async () => (await decisions.show(id)).freshness;

  await talk.turnEnd({ finished: {} });
  edit(2);
  await talk.afterTool(write("net.ts"));
  expect(await freshness()).toBe("fresh");
  edit(3);
  await talk.turnEnd({ finished: {} });
  expect(await freshness()).toBe("fresh");

  edit(9);
  await talk.afterTool(write("net.ts"));
  expect(await freshness()).toBe("changed");
  await talk.call("waymark_memory", { action: "anchor", id });
  expect(await freshness()).toBe("fresh");
});
