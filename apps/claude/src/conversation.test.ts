import { join } from "node:path";
import { findPi, ROOT, setUpPi, until } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";
import { bash, claudeTest, program, tool, withPlugin } from "../test/setup.ts";

const piProgram = await findPi();
const open = withPlugin();
const TASK = "Move the exporter to streaming. Leave the CSV header alone.";

claudeTest("a handoff replaces the context with no summariser, and the work goes on by itself", async () => {
  const { model, claude, pluginArgs } = await open();
  model.script(
    bash("echo OLD-OUTPUT"),
    tool("notebook", { page: "plan", text: "First the writer." }),
    { calls: [bash("echo SAME-TURN"), tool("handoff", { brief: "The reader is next; see [[plan]]." })] },
    "Finished.",
  );
  const { stdout, stderr } = await claude.run([...pluginArgs, "-p", TASK]);
  expect(stdout, stderr).toContain("Finished.");
  const { all } = model.requests.at(-1);
  for (const kept of ["<waymark-policy>", "The reader is next", "First the writer.", TASK, "SAME-TURN"]) {
    expect(all).toContain(kept);
  }
  expect(all.split(TASK)).toHaveLength(2);
  expect(all).not.toContain("Saved handoff");
  expect(model.requests.at(-1).body.messages.filter(({ role }) => role === "assistant")).toEqual([]);
  expect(model.requests.map(({ from }) => from)).not.toContain("compaction");
});

claudeTest(
  "memory, the notebook and the task reach a subagent and outlast a compaction, and /clear starts afresh",
  async () => {
    const { project, model, claude, start } = await open({ "export.js": "exports.write = () => {};\n" });
    project.waymark(["memory", "add", "Prices are integer cents", "--yes"]);
    const choices = ["--choice", "Commas", "--choice", "Tabs", "--decision", "1", "--maker", "agent"];
    project.waymark(["dec", "add", "--context", "The separator", ...choices, "--file", "export.js"]);
    const session = start();
    model.scriptChild(tool("notebook", { page: "found", text: "The writer buffers." }), "Reported.");
    const [, read, , , pressed, shared] = await session.say(
      TASK,
      { name: "Read", args: { file_path: join(project.dir, "export.js") } },
      tool("notebook", { page: "plan", text: "First the writer." }),
      { name: "Agent", args: { description: "Look", prompt: "Look at the writer.", run_in_background: false } },
      { ...bash("true"), tokens: 550_000 },
      bash("waymark note read found"),
    );
    expect(read).toContain("Tabs");
    expect(pressed).toContain("55%");
    expect(shared).toContain("The writer buffers.");
    const child = model.requests.find(({ from }) => from === "child").all;
    for (const given of ["integer cents", "First the writer.", "Leave the CSV header alone."])
      expect(child).toContain(given);

    await session.prompt("/compact");
    await session.say("Go on.");
    const compacted = model.requests.at(-1).all;
    for (const kept of ["<waymark-policy>", "integer cents", "The writer buffers.", TASK])
      expect(compacted).toContain(kept);

    await session.prompt("/clear");
    const [fresh, pages, listed] = await session.say("Hello.", tool("notes"), bash("waymark note list"));
    expect(fresh).toContain("integer cents");
    expect(fresh + pages + listed).not.toContain("plan]");
    expect(pages + listed).not.toContain("writer");
    await until(() => project.json(["sessions", "search", "exporter streaming"], { env: claude.env }).items.length > 0);
  },
);

it.skipIf(!program || !piProgram)("a handoff goes from Pi to Claude Code, and back", async () => {
  const { project, model, claude, pluginArgs } = await open();
  const env = { WAYMARK_HOME: project.home };
  const pi = await setUpPi(piProgram, { cwd: project.dir, env, settings: { packages: [ROOT] } });
  onTestFinished(pi.close);
  const saved = (brief) => project.json(["resume", "--list"]).items.find((each) => each.brief === brief).id;
  const failing = { status: 500, text: "The model has gone." };

  pi.model.script({ name: "waymark_handoff", args: { brief: "From Pi." } }, failing);
  await pi.run(["-p", TASK]);
  model.script(
    tool("handoff", { resume: saved("From Pi.") }),
    tool("handoff", { brief: "From Claude Code." }),
    "Shall I?",
  );
  await claude.run([...pluginArgs, "-p", "Go on."]);
  for (const kept of ["From Pi.", TASK]) expect(model.requests[1].latest).toContain(kept);

  pi.model.script({ name: "waymark_handoff", args: { resume: saved("From Claude Code.") } }, "Done.");
  await pi.run(["-p", "Go on."]);
  for (const kept of ["From Claude Code.", TASK]) expect(pi.model.requests.at(-1).latest).toContain(kept);
});

claudeTest("a fork has the pages of the session that it was made from, and not those of another fork", async () => {
  const { model, claude, pluginArgs } = await open();
  const [parent, first] = ["1", "2"].map((digit) => `${digit.repeat(8)}-1111-4111-8111-111111111111`);
  const write = (text) => tool("notebook", { page: "plan", text });
  const read = tool("notes", { page: "plan" });
  async function say(args, ...steps) {
    model.script(...steps, "Done.");
    await claude.run([...pluginArgs, ...args, "-p", "Go on."]);
    return model.requests.at(-1).latest;
  }
  await say(["--session-id", parent], write("The parent's plan."));
  await say(["--resume", parent, "--fork-session", "--session-id", first], write("The fork's plan."));
  expect(await say(["--resume", parent, "--fork-session"], read)).toContain("The parent's plan.");
  expect(await say(["--resume", first, "--fork-session"], read)).toContain("The fork's plan.");
});
