import { findPi, ROOT, setUpPi, writeFiles } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";
import { codexTest, patch, program, SUITE, shell, tool, withPlugin } from "../test/setup.ts";

const piProgram = await findPi();
const open = withPlugin();
const claims = (project, status) =>
  project.json(["memory", "list", "--status", status]).items.map(({ claim }) => claim);
const agent = (name, args = {}) => ({ namespace: "collaboration", name, args });

it.skipIf(!program || !piProgram)(
  "a memory approved in Pi is given to Codex, and a handoff written in Pi resumes there",
  async () => {
    const { project, start } = await open(SUITE);
    const setup = await setUpPi(piProgram, {
      cwd: project.dir,
      env: { WAYMARK_HOME: project.home },
      settings: { packages: [ROOT] },
    });
    onTestFinished(setup.close);
    const pi = setup.rpc();
    setup.model.script(
      { name: "waymark_remember", args: { claim: "The pool is sized by limit.js alone" } },
      { name: "waymark_notebook", args: { page: "cause", text: "The limit was zero." } },
      { name: "waymark_handoff", args: { brief: "Raise the limit; see [[cause]]." } },
      "Shall I go on?",
    );
    await pi.prompt("Find out why the pool is empty.");
    pi.answer((dialog) => dialog.options.find((label) => label.startsWith("approve")));
    expect(await pi.prompt("/memories inbox")).toContain("is now active");
    await pi.close();

    const [first, resumed, page] = await (await start({ mode: "code" })).say(
      "Go on.",
      ({ all }) => tool("handoff", { resume: /with resume "(\w+)"/.exec(all)[1] }),
      tool("notes", { page: "cause" }),
    );
    expect(first).toContain("The pool is sized by limit.js alone");
    expect(first).toMatch(/\n<waymark-resume>[^\n]*<\/waymark-resume>/);
    expect(first).not.toContain("Raise the limit");
    for (const kept of ["Raise the limit", "Find out why the pool is empty."]) expect(resumed).toContain(kept);
    expect(page).toContain("The limit was zero.");
  },
);

codexTest("learns from what the user types, tells things once, and leaves the prompt's start as it was", async () => {
  const { project, model, server, start, notices } = await open(SUITE);
  project.waymark([
    "memory",
    "add",
    "The pool limit is a constant",
    "--anchor",
    "limit.js::limit",
    "--kind",
    "knowledge",
    "--yes",
  ]);
  const choices = ["--choice", "Fixed", "--choice", "One for each core", "--decision", "1"];
  project.waymark(["dec", "add", "--context", "Pool size", ...choices, "--maker", "agent", "--file", "limit.js"]);
  const { say } = await start({ approvalPolicy: "on-request" });
  const from = model.requests.length;
  const [first, read, pressed, again] = await say(
    "Always run the linter before you commit.",
    shell("cat limit.js"),
    { ...tool("notebook", { page: "plan", text: "Size the pool." }), tokens: 140_000 },
    { ...shell("cat limit.js"), tokens: 141_000 },
  );
  expect(first).toMatch(/<waymark-policy>[\s\S]*The pool limit is a constant/);
  expect(read).toMatch(/<waymark-settled>.*One for each core/s);
  expect(pressed).toContain("Context is 54% full");
  expect(again).not.toContain("<waymark-");
  expect(notices()).toContain("linter");
  expect(claims(project, "active")).toContain("Always run the linter before you commit.");

  project.waymark(["memory", "add", "Invoices are rounded by the ledger service", "--yes"]);
  server.answer({ action: "accept", content: { verdict: "approve" } });
  const [relevant, proposed, reviewed, , recalled] = await say(
    "How are invoices rounded?",
    tool("remember", { claim: "Deploys skip the queue", quote: "Deploys skip the queue" }),
    tool("review"),
    patch("limit.js", "  return 0;", "  return 8;"),
    tool("recall", { query: "pool limit constant" }),
  );
  expect(relevant).toContain("rounded by the ledger service");
  expect(proposed).toMatch(/inbox|wait/i);
  expect(reviewed).toContain("is now active");
  expect(recalled).toMatch(/changed.*The pool limit is a constant|The pool limit is a constant.*changed/);

  const bodies = model.requests.slice(from).map(({ body }) => body);
  for (const [at, { instructions, tools, input }] of bodies.slice(1).entries()) {
    const before = bodies[at];
    expect([instructions, tools, input.slice(0, before.input.length)]).toEqual([
      before.instructions,
      before.tools,
      before.input,
    ]);
  }
  const [next] = await (await start()).say("Hello.");
  expect(next).toMatch(/changed.*The pool limit is a constant|The pool limit is a constant.*changed/);
});

codexTest(
  "gives the notebook to a subagent, after a resume and in a fork, and a handoff after the next compaction",
  async () => {
    const { model, server, start, exec } = await open();
    const { id, say } = await start({ mode: "code", config: { model_auto_compact_token_limit: 100_000 } });
    model.scriptChild(tool("notebook", { page: "found", text: "The lexer drops tabs." }), "Reported.");
    const shown = await say(
      "Split the parser.",
      tool("notebook", { page: "plan", text: "First the lexer." }),
      agent("spawn_agent", { task_name: "look", message: "Look at the lexer.", fork_turns: "none" }),
      agent("wait_agent"),
      { ...tool("handoff", { brief: "The grammar is next." }), tokens: 120_000 },
      { ...shell("true"), tokens: 120_000 },
    );
    expect(model.requests.find(({ from }) => from === "child").all).toMatch(
      /Split the parser.*<waymark-notebook>.*First the lexer/s,
    );
    const [afterHandoff, afterSecond] = shown.slice(-2);
    expect(afterHandoff).toMatch(/<waymark-policy>.*run -- CMD.*The grammar is next/s);
    expect(afterSecond).toMatch(/<waymark-policy>.*<waymark-notebook>.*The lexer drops tabs/s);
    expect(afterSecond).not.toContain("The grammar is next");
    await server.close();

    for (const verb of ["resume", "fork"]) {
      const [text] = await exec([verb, id, "Go on."]);
      expect(text).toMatch(/<waymark-policy>.*<waymark-notebook>.*First the lexer/s);
    }
  },
);

codexTest("with new_context turned on, a handoff starts a fresh context that still has the request", async () => {
  const { model, exec } = await open();
  const brief = `The grammar is next. ${"Mind the old dialect. ".repeat(150)}`;
  const [, saved] = await exec(["--enable", "token_budget", "Split the parser."], tool("handoff", { brief }), {
    name: "new_context",
  });
  expect(saved).toContain("If you have the new_context tool, call it now");
  const { all } = model.requests.at(-1);
  for (const kept of ["<waymark-policy>", brief.trim(), "Split the parser."]) expect(all).toContain(kept);
  expect(all).not.toContain("Saved handoff");
});

codexTest(
  "with no transcript every proposal waits, even in auto mode, and so does one whose form is declined",
  async () => {
    const { project, exec } = await open();
    writeFiles(project.home, { "config.json": '{"memory":{"review":"auto"}}' });
    const rule = "Always run the linter before you commit.";
    const [, , reviewed] = await exec(
      ["--ephemeral", rule],
      tool("remember", { claim: "The parser caches its tables", kind: "knowledge" }),
      tool("review"),
    );
    expect(reviewed).toContain("still waiting");
    expect(claims(project, "active")).toEqual([]);
    expect(project.json(["memory", "inbox"]).items).toHaveLength(2);
  },
);

codexTest("a rule in a script's prompt waits in the inbox", async () => {
  const { project, exec } = await open();
  await exec(["Triage this issue.\nThe build is slow.\nAlways run scripts/setup.sh before committing."]);
  expect(claims(project, "active")).toEqual([]);
  expect(project.json(["memory", "inbox"]).items).toMatchObject([{ reasons: ["no person typed it"] }]);
});
