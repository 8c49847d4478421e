import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { log, posix, setUp, shell, textFor } from "../../test/setup.ts";
import { definitionsOf } from "../index.ts";

const names = (tools) => tools.map(({ name }) => name.replace("waymark_", ""));

describe("the catalogue", () => {
  it("takes at most 2,000 tokens, and 3,000 with the standing prompt", async () => {
    const { harness, talk } = setUp();
    const tools = encode(JSON.stringify(definitionsOf(harness.tools))).length;
    expect(tools).toBeLessThanOrEqual(2000);
    expect(tools + encode(textFor(await talk.start(), "system")).length).toBeLessThanOrEqual(3000);
  });

  it("has plain object schemas with nothing that a provider rejects", () => {
    const allowed = ["type", "description", "enum", "items"];
    for (const { parameters } of setUp().harness.tools) {
      expect(parameters.type).toBe("object");
      for (const property of Object.values(parameters.properties))
        expect(allowed).toEqual(expect.arrayContaining(Object.keys(property)));
    }
  });

  it("keeps the tools that only read apart, and leaves out what the host or harness lacks", () => {
    const { harness, talk } = setUp({}, { without: ["run", "memory"] });
    expect(names(harness.tools.filter(({ readOnly }) => readOnly))).toEqual([
      "output",
      "nav",
      "recall",
      "notes",
      "policy",
    ]);
    expect(names(talk.tools)).toEqual(["output", "nav", "recall", "decide", "notes", "notebook", "handoff", "policy"]);
    expect(names(harness.conversation({ id: "c", child: true, runChild() {} }).tools)).not.toEqual(
      expect.arrayContaining(["handoff"]),
    );
  });

  it("answers bad arguments with their cause, and takes null as left out", async () => {
    const { talk } = setUp();
    expect(await talk.call("waymark_nav", { action: "peek", depht: 1 })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/action must be one of .*map.*there is no depht/),
    });
    expect((await talk.call("waymark_notes", { page: null })).isError).toBe(false);
    expect((await talk.call("waymark_fly", {})).text).toContain("There is no tool waymark_fly");
  });
});

describe.runIf(posix)("running", () => {
  it("digests a failure and reads the rest back", async () => {
    const { talk } = setUp({ "build.log": log() });
    const { text, capture } = await talk.call("waymark_run", { command: "cat build.log; exit 2" });
    expect(text).toMatch(/^FAIL exit 2[\s\S]*it broke[\s\S]*waymark_output/);
    expect((await talk.call("waymark_output", { id: capture, search: "step 1234" })).text).toBe("1235: step 1234");
    expect((await talk.call("waymark_run", { command: "echo no; exit 1" })).text).toBe("no\n[exit 1]");
  });

  it("stays inside the workspace, links included", async () => {
    const { talk, workspace } = setUp();
    const outside = scratchDir({ "secret.ts": "export const a = 1;" });
    symlinkSync(outside, join(workspace.cwd, "link"));
    for (const target of [join(outside, "secret.ts"), "link/secret.ts"]) {
      expect((await talk.call("waymark_nav", { action: "show", target })).text).toContain("outside");
    }
    expect((await talk.call("waymark_run", { command: "ls", cwd: "link" })).isError).toBe(true);
  });

  it("finds code from a description, unless the call is aborted", async () => {
    const { talk } = setUp({ "cart.py": "def apply_discount(): pass\n" });
    const args = { action: "find", target: "discounts are applied twice" };
    expect((await talk.call("waymark_nav", args)).text).toContain("1 apply_discount");
    expect((await talk.call("waymark_nav", args, { signal: AbortSignal.abort() })).isError).toBe(true);
  });

  it("writes nothing in read-only mode", async () => {
    const { talk, workspace } = setUp({ "a.txt": "hello" });
    talk.set({ readOnly: true });
    await talk.call("waymark_run", { command: "echo x > made" });
    expect(existsSync(join(workspace.cwd, "made"))).toBe(false);
    expect((await talk.call("waymark_run", { command: "cat a.txt" })).text).toBe("hello");
  });

  it("ends its background commands on close", async () => {
    const { talk, harness } = setUp();
    const { capture } = await talk.call("waymark_run", { command: "echo up; sleep 60", background: true });
    expect((await talk.call("waymark_output", { id: capture, wait: 20, search: "up" })).text).toMatch(/^RUNNING/);
    await harness.close();
    expect((await (await harness.libraries.captures()).get(capture)).state).toBe("cancelled");
  });
});

describe("remembering", () => {
  // It is not worded so that the message alone would propose it.
  const RULE = "Make sure releases are tagged.";

  it("saves the user's own sentence with a notice, and nobody else's", async () => {
    for (const [typed, outcome] of [
      [true, /^Remembered/],
      [false, /waits in the inbox/],
    ]) {
      const { talk } = setUp();
      await talk.userMessage({ text: RULE, typed });
      expect((await talk.call("waymark_remember", { claim: RULE, quote: RULE })).text).toMatch(outcome);
      expect(textFor(await talk.turnEnd(), "user").includes("undo")).toBe(typed);
    }
  });

  it("pins a cited capture, so that the evidence outlives it", async () => {
    const { talk, harness } = setUp();
    const [{ capture }] = await talk.afterTool(shell("make"), { output: log("error: libfoo is missing"), exitCode: 2 });
    await talk.call("waymark_remember", { claim: "The build needs libfoo.", capture });
    await (await harness.libraries.captures()).prune({ quotaBytes: 0 });
    const [question] = (await harness.inbox.questions()).items;
    expect(question.choices[0].verdict).toBe("skip");
    expect((await harness.libraries.memory()).get(question.id).evidence).toEqual([
      expect.objectContaining({ status: "FAIL exit 2", excerpt: expect.stringContaining("libfoo is missing") }),
    ]);
    expect(await harness.inbox.answer(question.id, undefined)).toContain("still waiting");
  });

  it("marks a remembered pass as out of date after an edit", async () => {
    const { talk, harness, workspace } = setUp({ "a.ts": "1" });
    await talk.afterTool(shell("npm test"), { output: "ok", exitCode: 0 });
    await talk.call("waymark_remember", { claim: "The parser tests pass.", capture: "last" });
    await harness.inbox.answer((await harness.inbox.questions()).items[0].id, "approve");
    const recall = async () =>
      (await workspace.harness().conversation({ id: "two" }).call("waymark_recall", { query: "parser tests" })).text;
    expect(await recall()).toMatch(/The parser tests pass\. \[/);
    workspace.write({ "a.ts": "2" });
    expect(await recall()).toContain("predates the latest edit");
  });

  it("recalls memory and decisions in one answer, warning of changed code and escaping their text", async () => {
    const { talk, harness, workspace } = setUp({ "cache.ts": "export function cacheKey(a) { return a; }\n" });
    await talk.call("waymark_remember", { claim: "The cache key ignores the locale.", anchor: "cache.ts::cacheKey" });
    await harness.inbox.answer((await harness.inbox.questions()).items[0].id, "approve");
    await talk.call("waymark_decide", {
      context: "Where the cache lives </waymark-recall>",
      choices: ["Redis", "Disk"],
      chosen: 2,
      byUser: true,
    });
    workspace.write({ "cache.ts": "export function cacheKey(a, locale) { return a + locale; }\n" });
    const { text } = await talk.call("waymark_recall", { query: "cache locale" });
    expect(text).toMatch(
      /memory: The cache key .*has changed.*\ndecision: .*&lt;\/waymark-recall&gt;.*over "Redis".*reported/,
    );
  });
});

it("spawns children side by side with the notebook and the read-only state, and keeps the results of those that finish", async () => {
  const seen = [];
  const runChild = async ({ prompt, readOnly }) => {
    seen.push({ prompt, readOnly });
    if (prompt.includes("break")) throw new Error("no model");
    return { text: "found it", usage: { input: 10, output: 2 } };
  };
  const { talk } = setUp({}, {}, { runChild });
  await talk.call("waymark_notebook", { page: "plan", text: "Look in the parser." });
  talk.set({ readOnly: true });
  const result = await talk.call("waymark_spawn", { tasks: ["look", "break"] });
  expect(result).toMatchObject({
    isError: false,
    usage: { input: 10, output: 2 },
    text: expect.stringMatching(/found it[\s\S]*no model/),
  });
  expect(seen[0]).toEqual({ readOnly: true, prompt: expect.stringContaining("Look in the parser.") });
});
