// What becomes of a rule that a person states, takes back or writes down, with no model at hand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { setUp, textFor } from "../../../test/setup.ts";

const LINT = "Always run the linter before you commit.";
const say = (talk, text) => talk.userMessage({ text, typed: true });
const inForce = async (harness) => (await harness.libraries.memory()).list().items.map(({ claim }) => claim);
const waiting = async (harness) => (await harness.inbox.questions({ limit: 50 })).items.map(({ claim }) => claim);

it("keeps a script's rules and the product's requirements out of force, and loses no stated rule", async () => {
  const { harness, talk } = setUp();
  const script = "Triage this issue.\nThe build is slow.\nAlways run scripts/setup.sh before committing.";
  await talk.userMessage({ text: script, typed: false, scripted: true });
  for (const text of ["Always show the spinner while loading.", "Never open the modal on first load."])
    await say(talk, text);
  expect(await inForce(harness)).toEqual([]);
  expect(await waiting(harness)).toContain("Always run scripts/setup.sh before committing.");

  const tools = ["ruff", "mypy", "biome", "knip", "tsc", "cargo", "gofmt", "shfmt", "vale", "taplo"];
  await say(talk, "No, don't use pip here, we use uv.");
  await say(talk, "I prefer small commits with the issue number in the subject.");
  await say(talk, "Keep in mind that the tests need Docker.");
  await say(talk, tools.map((tool) => `Always use ${tool}.`).join("\n"));
  await say(talk, `${"worker 3 finished a batch\n".repeat(800)}From now on, always run the tests before publishing.`);
  const kept = [...(await inForce(harness)), ...(await waiting(harness))].join("\n");
  for (const word of [...tools, "use uv", "issue number", "Docker", "publishing"]) expect(kept).toContain(word);
});

it("asks once, at the turn's end, about the user's own clauses that the model proposes", async () => {
  const { talk } = setUp();
  const clauses = [
    "every bugfix here needs a file in changelog/",
    "we don't run the whole test suite locally, it's too slow",
  ];
  await say(talk, `Good. Btw ${clauses.join(", and ")}. Next one: the parser.`);
  for (const claim of clauses) await talk.call("waymark_remember", { claim });
  const asks = async () => (await talk.turnEnd({ finished: {} })).filter(({ type }) => type === "ask");
  expect(await asks()).toMatchObject([
    { question: { item: { reasons: ["it was said in passing, and not as a rule of its own"] } } },
  ]);
  expect(await asks()).toEqual([]);
});

it.each([
  "Forget the rule about CHANGELOG.md, you can edit it now.",
  "Forget that rule.",
  "We write it by hand now, so forget the CHANGELOG.md rule.",
  "The CHANGELOG.md rule no longer applies.",
  "You can edit CHANGELOG.md from now on.",
])("takes a rule back on: %s", async (words) => {
  const { harness, talk } = setUp();
  await say(talk, "Never edit CHANGELOG.md.");
  expect(textFor(await say(talk, words), "user")).toContain("No longer in force");
  expect(await inForce(harness)).toEqual([]);
});

it.each([
  ["You don't need to run the tests before committing any more.", 1],
  ["Forget what I said about the tests.", 1],
  ["Never mind that rule.", 1],
  ["Disregard the rule about tests.", 1],
  ["Forget that test.", 0],
  ["Forget the tests for now.", 0],
])("keeps a rule in force on %j, and asks %i times whether to retire it", async (words, asked) => {
  const { harness, talk } = setUp();
  await say(talk, "Always run the tests before committing.");
  await say(talk, words);
  expect(await inForce(harness)).toHaveLength(1);
  expect((await harness.inbox.questions()).items).toHaveLength(asked);
});

it.each([
  [{ "CLAUDE.md": "Be brief.\n", "AGENTS.md": `- ${LINT}\n` }, ["claude"]],
  [{ "CLAUDE.md": `- ${LINT}\n` }, ["codex"]],
  [{ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": `- ${LINT}\n` }, []],
])("with %j, gives the rule only to %j", async (files, hosts) => {
  const { workspace, talk } = setUp(files, { host: "claude" });
  await say(talk, LINT);
  const given = [];
  for (const host of ["claude", "codex", "pi"]) {
    const started = await workspace.harness({ host }).conversation({ id: host }).start();
    if (textFor(started, "system").includes(LINT)) given.push(host);
  }
  expect(given).toEqual(hosts);
});

it("writes a record into the instruction file only as it was previewed", async () => {
  const { workspace, harness } = setUp({ "AGENTS.md": "# Rules\r\nBe brief." }, { host: "codex" });
  const memory = await harness.libraries.memory();
  const { id } = memory.add({ claim: LINT }).record;
  const stale = await harness.instructionFile.plan(id);
  workspace.write({ "AGENTS.md": "# Rules\r\nBe kind." });
  expect(() => harness.instructionFile.apply(stale)).toThrow("has changed");
  await expect(harness.instructionFile.plan(id, "../outside.md")).rejects.toThrow();
  harness.instructionFile.apply(await harness.instructionFile.plan(id));
  expect(readFileSync(join(workspace.cwd, "AGENTS.md"), "utf8")).toBe(`# Rules\r\nBe kind.\r\n\r\n- ${LINT}\r\n`);
  expect((await memory.context()).text).toBe("");
});

it("asks to retire a shared rule whose commit is reverted", async () => {
  const { workspace, harness } = setUp();
  const memory = await harness.libraries.memory();
  memory.share([memory.add({ claim: "Prices are integer cents." }).record.id]);
  workspace.git("add", "--all");
  workspace.git("commit", "--message=Share");
  expect(await waiting(harness)).toEqual([]);
  workspace.git("revert", "--no-edit", "HEAD");
  expect((await harness.inbox.questions()).items).toMatchObject([{ item: { request: { action: "retire" } } }]);
});

it("imports each editor's folder of rules with its globs, and a moved decision record once", async () => {
  const { workspace, harness } = setUp({
    ".cursor/rules/ts.mdc":
      "---\nglobs: src/**/*.ts, !src/**/*.test.ts, !src/legacy\n---\n- Exported functions have doc comments.\n",
    ".claude/rules/deep/api.md": '---\npaths: ["api/**"]\n---\n- Handlers return JSON.\n',
    ".github/instructions/docs.instructions.md": '---\napplyTo: "docs/**"\n---\n- Headings use sentence case.\n',
    ".windsurf/rules/ui.md": "---\ntrigger: glob\nglobs: ui/**\n---\n- Components are functions.\n",
    "docs/adr/0001-queue.md":
      "# 1. Queue\n\n## Status\n\nAccepted\n\n## Context\n\nJobs pile up.\n\n## Decision\n\nUse Postgres.\n",
  });
  const { imports, libraries } = harness;
  await imports.apply(await imports.plan());
  const memory = await libraries.memory();
  await memory.approve(memory.list({ status: ["candidate"] }).items.map(({ id }) => id));
  const files = ["src/a.ts", "api/a.go", "docs/a.md", "ui/a.tsx", "src/a.test.ts", "src/legacy/a.ts", "README.md"];
  const firstWords = files.map((file) =>
    memory
      .forFile(file)
      .map(({ claim }) => claim.split(" ")[0])
      .join(),
  );
  expect(firstWords).toEqual(["Exported", "Handlers", "Headings", "Components", "", "", ""]);

  await imports.apply(await imports.plan({ paths: ["docs/adr"] }));
  workspace.git("mv", "docs/adr", "docs/decisions");
  await imports.apply(await imports.plan({ paths: ["docs/decisions"] }));
  expect((await (await libraries.decisions()).search({})).items).toHaveLength(1);
});

it.each(["Always redirect to /login when the token expires.", "Keep in mind the API is limited to 10 calls a second."])(
  "lets this wait for review: %s",
  async (text) => {
    const { harness, talk } = setUp();
    await say(talk, text);
    expect([await inForce(harness), (await waiting(harness)).length]).toEqual([[], 1]);
  },
);
