// The built hook, fed events by hand, for the many inputs that are not each worth a conversation.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchDir, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

function setUp() {
  const project = scratchProject();
  const temp = scratchDir();
  const env = { ...project.env, TMPDIR: temp, CLAUDE_CONFIG_DIR: scratchDir() };
  const feed = (input) =>
    spawnSync(process.execPath, [join(ROOT, "dist/bin/claude-hook.cjs")], { env, input, encoding: "utf8" });
  const event = (name, fields) =>
    JSON.stringify({ hook_event_name: name, session_id: "s1", cwd: project.dir, tool_use_id: "c1", ...fields });
  return { project, temp, feed, event };
}

test("malformed input is explained, and never with the exit code that would stop the turn", () => {
  const { feed, event } = setUp();
  const inputs = [
    "",
    "{",
    "null",
    event("Novel"),
    event("UserPromptSubmit", { prompt: 7 }),
    event("Stop", { cwd: null }),
  ];
  for (const input of inputs) {
    expect(feed(input)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("not an event from Claude Code"),
    });
  }
  const odd = [
    event("PostToolUse", { tool_name: "Bash", tool_input: { command: "x" }, tool_response: 7 }),
    event("PostToolUse", { tool_name: "mcp__a__b", tool_response: [null, { type: "image" }] }),
    event("PostToolUseFailure", { tool_name: "Bash", tool_input: { command: "x" }, error: "No shell." }),
    event("PostToolBatch", { tool_calls: "none" }),
    event("PostToolBatch", { tool_calls: [null, { tool_name: "Read", tool_input: null }] }),
    `\uFEFF${event("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } })}\r\n`,
  ];
  for (const input of odd) expect(feed(input), input).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test.skipIf(process.platform === "win32")(
  "takes a copy for a failure's whole output only when it can be no other's",
  () => {
    const { temp, feed, event } = setUp();
    const start = Array.from({ length: 4000 }, (_, n) => `line number ${n}\n`).join("");
    const error = `Exit code 1\n${start.slice(0, 5000)}\n\n... [20000 characters truncated] ...\n\n${start.slice(25_000, 30_000)}`;
    const fail = (command) =>
      JSON.parse(feed(event("ModFailure", { tool_name: "Bash", tool_input: { command }, error })).stdout).digest;
    const dir = join(temp, "waymark-s1");

    mkdirSync(dir);
    symlinkSync(join(scratchDir({ file: `${start}error: linked\n` }), "file"), join(dir, "1-1.1"));
    writeFiles(dir, { "2-2.9": `${start}error: other status\n`, "3-3.1": `other ${start}error: other start\n` });
    expect(fail("make a")).toContain("the end may be missing");
    writeFiles(dir, { "4-4.1": `${start}error: first twin\n`, "5-5.1": `${start}error: second twin\n` });
    expect(fail("make b")).toContain("the end may be missing");
    writeFiles(dir, { "6-6.1": `${start}error: mine\n` });
    expect(fail("make c")).toContain("error: mine");
  },
);

test("reads no file that a server's result merely names", () => {
  const { project, feed, event } = setUp();
  const file = join(scratchDir({ "mcp-x.txt": JSON.stringify(Array(5000).fill({ secret: "BANANA" })) }), "mcp-x.txt");
  const tool_response = `Error: result (9 characters) exceeds maximum allowed tokens. Output has been saved to ${file}.`;
  const transcript_path = join(project.dir, "s1.jsonl");
  expect(feed(event("PostToolUse", { tool_name: "mcp__a__b", tool_response, transcript_path })).stdout).toBe("");
  expect(project.json(["out", "list"]).items).toEqual([]);
});
