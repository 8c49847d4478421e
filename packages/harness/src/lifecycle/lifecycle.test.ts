import { join } from "node:path";
import { scriptedModel, testAgent } from "@x/harness/testing";
import { scratchDir } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { log, setUp, shell, textFor } from "../../test/setup.ts";

const fail = (talk, output = log(), command = "make") => talk.afterTool(shell(command), { output, exitCode: 1 });

it("keeps the system prompt, tools and earlier messages byte-identical while things are remembered", async () => {
  const rule = "Always run the tests before publishing.";
  const model = scriptedModel([
    { name: "waymark_remember", args: { claim: rule } },
    "ok",
    { name: "waymark_notebook", args: { page: "a", text: "b" } },
    "ok",
    "ok",
  ]);
  const { talk, workspace } = setUp();
  const agent = testAgent(talk, model);
  for (const text of [rule, "Take a note.", "Now publish the package."]) await agent.prompt(text);
  for (const [at, request] of model.requests.slice(1).entries()) {
    const before = model.requests[at];
    expect({ ...request, messages: request.messages.slice(0, before.messages.length) }).toEqual(before);
  }
  expect(textFor(await workspace.harness().conversation({ id: "two" }).start(), "system")).toContain(rule);
});

it("gives relevant memory once for each context, and none for a trivial prompt", async () => {
  const { talk, harness } = setUp();
  await talk.start();
  (await harness.libraries.memory()).add({ claim: "Deploys go through the staging cluster." });
  const given = async (text) => textFor(await talk.userMessage({ text, typed: true }), "model");
  expect(await given("ok, thanks")).toBe("");
  expect(await given("deploy to staging")).toContain("staging cluster");
  expect(await given("deploy to staging")).toBe("");
  await talk.contextCut();
  expect(await given("deploy to staging")).toContain("staging cluster");
});

describe("after a tool", () => {
  it("leaves short output alone, and shares no rerun state between conversations or across a cut", async () => {
    const { talk, harness } = setUp();
    expect(await fail(talk, "short\n", "ls x")).toEqual([]);
    expect((await fail(talk))[0].text).toContain("2001: error: it broke");
    expect((await fail(talk))[0].text).toContain("Unchanged since");
    expect((await fail(harness.conversation({ id: "two" })))[0].text).not.toContain("Unchanged since");
    await talk.contextCut();
    expect((await fail(talk))[0].text).not.toContain("Unchanged since");
    talk.set({ paused: true });
    expect(await fail(talk)).toEqual([]);
  });

  it("tells each conversation once what was settled about a file, with the rejected alternative", async () => {
    const { talk, workspace } = setUp({ "src/db.ts": "" });
    await talk.call("waymark_decide", {
      context: "Which database",
      choices: ["SQLite", "Postgres"],
      chosen: 1,
      files: ["src/db.ts"],
    });
    const next = () => workspace.harness().conversation({ id: "two", persist: true });
    expect(textFor(await next().afterTool(shell("cat src/db.ts")), "model")).toContain(
      'chose "SQLite" over "Postgres"',
    );
    expect(await next().afterTool({ id: "2", kind: "write", paths: ["src/db.ts"] })).toEqual([]);
  });

  it("proposes a fix seen twice, even in auto mode only to the inbox, and brings its lesson back", async () => {
    const { talk, harness, workspace } = setUp({}, { config: { memory: { review: "auto" } } });
    const error = log("error: the schema is out of date");
    for (const version of ["1", "2"]) {
      await fail(talk, error);
      workspace.write({ "schema.sql": version });
      await talk.afterTool(shell("make"), { output: "", exitCode: 0 });
    }
    const [question] = (await harness.inbox.questions()).items;
    expect(question.text).toMatch(/schema\.sql[\s\S]*failure_shield/);
    await harness.inbox.answer(question.id, "revise", "Regenerate schema.sql first.");
    expect((await fail(harness.conversation({ id: "two" }), error))[0].text).toContain(
      "changes to schema.sql. Lesson: Regenerate schema.sql first.",
    );
  });
});

describe("before a tool", () => {
  const reasonFor = async (talk, command) => (await talk.beforeTool(shell(command)))[0]?.reason;

  it("never lets the model run a person's command, and stops a destructive one once", async () => {
    const { talk } = setUp();
    for (const _ of [1, 2])
      expect(await reasonFor(talk, "env -i sh -c 'waymark memory approve m1 --yes'")).toContain("their own terminal");
    expect(await reasonFor(talk, "git push --force")).toContain("risk, scope, privacy and rollback");
    await talk.turnEnd();
    expect(await talk.beforeTool(shell("git push --force"))).toEqual([]);
  });

  it("keeps a digest out of pipes and files, and rewrites nothing", async () => {
    const { talk } = setUp();
    expect(await reasonFor(talk, "waymark run -- seq 5000 | wc -l")).toContain("piped");
    expect(await reasonFor(talk, "waymark run -- git diff > p.patch")).toContain("redirected");
    for (const command of ["seq 5000 | wc -l", "waymark run --exact -- git diff > p.patch"])
      expect(await talk.beforeTool(shell(command))).toEqual([]);
  });

  it("shows the host's rules what is inside the wrapper and the run tool", async () => {
    const hostRule = (words) => (words.join(" ").startsWith("touch denied") ? "forbidden" : undefined);
    const { talk } = setUp({}, {}, { hostRule });
    for (const command of [
      "waymark run -- touch denied",
      "waymark guard -- sh -c 'ls; touch denied'",
      "waymark out exec last -- touch denied",
      "waymark run -- rm -rf src",
      "waymark run -- sh -c 'if'",
    ]) {
      expect(await reasonFor(talk, command)).toContain("without the waymark wrapper");
    }
    for (const command of ["touch denied", "waymark run -- touch other"])
      expect(await talk.beforeTool(shell(command))).toEqual([]);
    expect((await talk.call("waymark_run", { command: "touch denied" })).text).toContain("the user's rules");
  });

  it("blocks writes in read-only mode, and refuses a call that it cannot check", async () => {
    const hostRule = () => Promise.reject(new Error("no rules"));
    const { talk } = setUp(
      {},
      { config: { policy: { readOnly: true } } },
      { capabilities: { rewritesCommands: false }, hostRule },
    );
    expect((await talk.beforeTool({ id: "1", kind: "write", paths: ["a"] }))[0].type).toBe("block");
    expect(await reasonFor(talk, `python3 -c "open('x','w')"`)).toContain("Read-only");
    expect(await reasonFor(talk, "git status")).toBeUndefined();
    expect(await reasonFor(talk, "waymark run -- ls")).toContain("could not check");
  });
});

describe("a handoff", () => {
  it("carries the open request verbatim, the pages, stale checks and sibling results, and finished work as finished", async () => {
    const { talk, workspace } = setUp({ "a.ts": "export const answer = 42;\n" });
    await talk.afterTool(shell("npm test"), { output: "ok", exitCode: 0 });
    workspace.write({ "b.ts": "" });
    const calls = [
      { name: "waymark_notebook", args: { page: "findings", text: "The locale is lost." } },
      { name: "waymark_handoff", args: { brief: "See [[findings]]." } },
      { name: "waymark_nav", args: { action: "show", target: "a.ts::answer" } },
    ];
    const model = scriptedModel(["Renamed.", { calls }, "Done."]);
    const agent = testAgent(talk, model);
    await agent.prompt("Rename the module.");
    await agent.prompt("Now add French.");
    const [summary, ...rest] = model.requests[2].messages;
    expect(rest).toEqual([]);
    for (const part of ["Now add French.", "findings", "b.ts", "answer = 42", "npm test"])
      expect(summary.text).toContain(part);
    expect(summary.text).toMatch(/latest edit/);
    expect(summary.text).toMatch(
      /## Finished.*\n1\. Rename the module\.\n## The user's requests.*\n2\. Now add French/,
    );
  });

  it("waits for the next compaction in a host that cannot cut, and is offered to a new conversation in one line", async () => {
    const { talk, harness } = setUp({}, {}, { capabilities: { handoff: "next-compaction" } });
    await talk.call("waymark_notebook", { page: "plan", text: "Step two is next." });
    await talk.call("waymark_handoff", { brief: "Follow the [[plan]] closely." });
    expect(await talk.turnEnd()).toEqual([]);
    expect(textFor(await talk.contextCut(), "model")).toContain("closely");
    expect(textFor(await talk.contextCut(), "model")).toMatch(/^<waymark-notebook>(?![\s\S]*closely)/);

    const next = harness.conversation({ id: "two" });
    expect(textFor(await next.start(), "model")).toMatch(/^<waymark-resume>[^\n]*$/);
    expect((await next.status()).pages).toBe(0);
    expect((await next.call("waymark_handoff", { resume: "latest" })).text).toContain("closely");
    expect((await next.call("waymark_notes", { page: "plan" })).text).toBe("Step two is next.");
  });
});

it("gives one notice at a pressure band", async () => {
  const { talk } = setUp();
  expect(await talk.turnEnd({ usage: 10 })).toEqual([]);
  expect(textFor(await talk.turnEnd({ usage: 35 }), "model")).toContain("<waymark-pressure>");
  expect(await talk.turnEnd({ usage: 40 })).toEqual([]);
});

it("goes on with a broken store, and tells the person once", async () => {
  const { talk } = setUp({ ".waymark": "" }, { home: join(scratchDir({ file: "" }), "file/home") });
  expect(textFor(await talk.start(), "system")).toContain("Work from evidence");
  expect(await fail(talk)).toEqual([{ type: "append", to: "user", text: expect.stringContaining("not being kept") }]);
  expect(await fail(talk)).toEqual([]);
});
