import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@x/test-fixtures";
import { expect } from "vitest";
import { bash, captureIn, claudeTest, partsOf, tool, withPlugin } from "../test/setup.ts";

const open = withPlugin();
const text = (name) => Array.from({ length: 600 }, (_, n) => `${name} line ${n} with some words`).join("\n");
const OWN = "It does one more thing of mine. ".repeat(15).trim();
const skill = (name) => `---\nname: ${name}\ndescription: ${OWN}\n---\nDo it.\n`;
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const loaded = ({ body }) => body.tools.filter((each) => !each.defer_loading);
const sizeOf = (request) => JSON.stringify([loaded(request), request.body.system, request.body.messages]).length;

claudeTest(
  "slims the standing prompt, but for what is the person's own or in use, and one setting undoes it",
  async () => {
    const files = { ".claude/skills/mine/SKILL.md": skill("mine"), ".claude/agents/Plan.md": skill("Plan") };
    const { model, claude, project, pluginArgs } = await open({
      ...files,
      ".claude/skills/run/SKILL.md": skill("run"),
    });
    async function firstRequest(args, ...steps) {
      const from = model.requests.length;
      model.script(...steps, "Hello.");
      await claude.run([...args, "-p", "Hi."]);
      return model.requests[from];
    }
    const names = (request) => loaded(request).map(({ name }) => name);
    const bare = await firstRequest([]);
    const load = { name: "ToolSearch", args: { query: "select:ListAgents" } };
    const skillCall = { name: "Skill", args: { skill: "keybindings-help" } };
    const slim = await firstRequest(pluginArgs, load, { name: "ListAgents", args: {} }, skillCall);
    expect(sizeOf(slim) / sizeOf(bare)).toBeLessThan(0.72);
    expect(names(slim)).not.toContain("ListAgents");
    expect(slim.all).toMatch(/via ToolSearch[^\n]*\n(\w+\n)*ListAgents\n(\w+\n)*Workflow\n/);
    for (const name of ["mine", "run", "Plan"]) expect(slim.all).toContain(`- ${name}: ${OWN}`);
    expect(model.requests.at(-2).latest).not.toMatch(/error/i);

    // What has been used is exempt in the next conversation, but the one under way keeps its bytes.
    const before = partsOf(model.requests.at(-1));
    expect(partsOf(await firstRequest([...pluginArgs, "--continue"])).slice(0, before.length)).toEqual(before);
    const next = await firstRequest(pluginArgs);
    expect([names(next).includes("ListAgents"), names(next).includes("Workflow")]).toEqual([true, false]);
    const plan = project.waymark(["install", "claude", "--dry-run"], { env: claude.env }).stdout;
    expect(plan).toMatch(/tokens shorter[\s\S]*needed: Workflow[\s\S]*you use them: ListAgents/);

    writeFiles(project.home, { "config.json": JSON.stringify({ claude: { slimPrompt: false } }) });
    const whole = await firstRequest(pluginArgs);
    expect(names(whole)).toEqual(expect.arrayContaining(names(bare)));
    expect((sizeOf(whole) - sizeOf(bare)) / 4).toBeGreaterThan(0);
    expect((sizeOf(whole) - sizeOf(bare)) / 4).toBeLessThanOrEqual(650);
  },
);

claudeTest("answers a compaction with a fold when that frees enough, and else lets it summarise", async () => {
  const files = { "a.txt": text("alpha"), "b.txt": text("beta"), "web/CLAUDE.md": "Use tabs here.", "web/c.txt": "c" };
  const { model, project, claude, start } = await open(files);
  writeFileSync(join(project.dir, "dot.png"), PIXEL, "base64");
  const read = (file) => ({ name: "Read", args: { file_path: join(project.dir, file) }, thinking: "Let me see." });
  const summaries = () => model.requests.filter(({ from }) => from === "compaction").length;
  const session = start();
  await session.say(
    "Read them.",
    bash("true"),
    read("a.txt"),
    read("web/c.txt"),
    read("dot.png"),
    bash("node -e 'process.exit(3)'"),
  );
  await session.prompt("/compact");
  const fetch = ({ all }) => tool("output", { id: captureIn(all), search: "line 77 " });
  const from = model.requests.length;
  const [, fetched] = await session.say("What is on line 77?", fetch);
  const { all, body } = model.requests[from];
  expect(all).toMatch(/Read them\.[\s\S]*<waymark-folded>[\s\S]*a\.txt\nRan \(exit 3\)[\s\S]*Done\./);
  for (const once of ["<waymark-policy>", "Use tabs here.", "Read them."]) expect(all.split(once)).toHaveLength(2);
  expect(all).toContain("\nWorkflow\n");
  expect(JSON.stringify(body.messages)).toContain('"type":"image"');
  expect(JSON.stringify(body.messages)).not.toMatch(/alpha line|"type":"(thinking|tool_addition)"/);
  expect(fetched).toContain("alpha line 77 with some words");

  // The window fills in mid-turn, and the work goes on.
  await session.say("Read b.", read("b.txt"));
  await session.say("Go on.", { ...bash("echo NOW"), tokens: 990_000 });
  expect(model.requests.at(-1).all).toMatch(/<waymark-folded>[\s\S]*b\.txt[\s\S]*Go on\.[\s\S]*NOW/);
  expect(model.requests.at(-1).all).not.toContain("beta line");
  expect(summaries()).toBe(0);
  const { items } = project.json(["stats", "--by", "conversation"], { env: claude.env }).conversations;
  const { requests } = project.json(["stats", "--conversation", items[0].id], { env: claude.env });
  expect(requests.flatMap(({ marks }) => marks).filter((mark) => mark !== "miss")).toEqual(["fold", "fold"]);
  expect(requests).toHaveLength(model.requests.filter((request) => request.from === "main").length);

  await session.prompt("/compact");
  expect(summaries()).toBeGreaterThan(0);
});
