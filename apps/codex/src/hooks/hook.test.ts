// The built hook, fed events by hand, for the many inputs that are not each worth a conversation.
import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import { ROOT, readTree, scratchDir, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { codexTest, program } from "../../test/setup.ts";

function setUp(files = {}) {
  const project = scratchProject(files);
  const [codexHome, bin] = [scratchDir(), scratchDir()];
  if (program) symlinkSync(program, join(bin, "codex"));
  const own = {
    ...project.env,
    CODEX_HOME: codexHome,
    PLUGIN_DATA: join(codexHome, "data"),
    PATH: bin + delimiter + process.env.PATH,
  };
  const feed = (input, name, env = {}) =>
    new Promise((done) => {
      const args = [join(ROOT, "dist/bin/codex-hook.cjs"), name];
      const child = execFile(process.execPath, args, { env: { ...own, ...env } }, (_, stdout, stderr) =>
        done({ status: child.exitCode, stdout, stderr }),
      );
      child.stdin.end(input);
    });
  async function hook(name, fields, env) {
    const event = { hook_event_name: name, session_id: "s1", cwd: project.dir, transcript_path: null, ...fields };
    const { status, stdout, stderr } = await feed(JSON.stringify(event), name, env);
    expect([status, stderr]).toEqual([0, ""]);
    return stdout ? JSON.parse(stdout) : undefined;
  }
  /** Why the command is denied, or "" if the hook says nothing, which is all else that it may do. */
  async function denial(command, env) {
    const reply = await hook("PreToolUse", { tool_name: "Bash", tool_use_id: "c1", tool_input: { command } }, env);
    if (reply) expect(reply.hookSpecificOutput.permissionDecision).toBe("deny");
    return reply?.hookSpecificOutput.permissionDecisionReason ?? "";
  }
  return { project, codexHome, feed, hook, denial };
}

codexTest("denies a wrapper that would hide a command from the rules, or hand on a digest", async () => {
  const { codexHome, denial } = setUp({
    ".codex/rules/team.rules": 'prefix_rule(pattern=["make", "ship"], decision="prompt")',
  });
  const rules = 'prefix_rule(pattern=["git", "push"], decision="forbidden")\nprefix_rule(pattern=["cargo", "fetch"])\n';
  writeFiles(codexHome, { "rules/default.rules": rules });
  const cases = {
    "waymark run --check -- git push": "forbidden: git push",
    "waymark run -- sh -c 'ls && env A=1 /usr/bin/git push'": "forbidden: git push",
    "waymark out exec last -- git push": "forbidden: git push",
    "waymark guard -- cargo fetch": "allow: cargo fetch",
    "waymark run -- waymark run -- make ship": "prompt: make ship",
    "waymark run -- git $VERB": "perhaps one in",
    "waymark run -- rm -rf build": "is destructive",
    "waymark run -- sh -c 'if then'": "does not parse",
    "waymark run -- npm test | tail": "would be piped",
    "waymark guard -- git diff > p.patch": "would be redirected",
    "waymark memory approve m1 --yes": "only a person",
    "waymark run -- npm test test/*.js": "",
    "git push && rm -rf build": "",
  };
  const reasons = await Promise.all(Object.keys(cases).map((command) => denial(command)));
  expect(reasons).toEqual(Object.values(cases).map((part) => part && expect.stringContaining(part)));

  expect(await denial("waymark run -- ls", { PATH: scratchDir() })).toMatch(/could not check.*no `codex`/);
  writeFiles(codexHome, { "rules/broken.rules": "prefix_rule(" });
  expect(await denial("waymark run -- ls")).toMatch(/could not check.*broken\.rules/s);
  expect(await denial("ls")).toBe("");
});

test("explains malformed input, with the exit code that lets the turn go on", async () => {
  const { feed, project } = setUp();
  const event = (fields) => JSON.stringify({ session_id: "s", cwd: project.dir, ...fields });
  const cases = [
    ["", "it is empty"],
    ['{"hook_event_name":', "it is not JSON"],
    ["null", "hook_event_name must be one of"],
    [event({ hook_event_name: "UserPromptSubmit", prompt: 7 }), "prompt must be a string"],
    [
      event({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_use_id: "c", tool_input: [] }),
      "command must be a string",
    ],
  ];
  expect(await Promise.all(cases.map(([input]) => feed(input, "Stop")))).toEqual(
    cases.map(([, fault]) => ({ status: 1, stdout: "", stderr: expect.stringMatching(`^waymark: .*${fault}.*\n$`) })),
  );
});

test("ignores Codex's memory worker, and everything when turned off", async () => {
  const { project, codexHome, hook } = setUp();
  const cwd = join(codexHome, "memories");
  for (const dir of [cwd, project.home]) mkdirSync(dir);
  for (const [fields, env] of [[{ cwd }], [{}, { WAYMARK: "off" }]]) {
    expect(await hook("SessionStart", { source: "startup", ...fields }, env)).toBeUndefined();
    expect(await hook("UserPromptSubmit", { prompt: "Always use tabs.", ...fields }, env)).toBeUndefined();
  }
  expect(readTree(project.home)).toEqual({});
});

test("learns nothing from a subagent's prompt, or from a Codex that another agent started", async () => {
  const { project, hook } = setUp();
  const prompt = "Always use tabs in this project.";
  await hook("UserPromptSubmit", { prompt, agent_id: "child" });
  await hook("UserPromptSubmit", { prompt }, { CLAUDECODE: "1" });
  expect(project.json(["memory", "inbox"]).items).toEqual([]);
  expect((await hook("UserPromptSubmit", { prompt })).systemMessage).toContain("waymark memory inbox");
});

test("checks anchors with its own parser and ripgrep, so a moved item stays fresh and an edited one does not", async () => {
  const item = (name, value) => `export function ${name}() {\n  return ${value};\n}\n`;
  const { project, hook } = setUp({ "a.js": item("moved", 1) + item("edited", 2) });
  for (const name of ["moved", "edited"])
    project.waymark(["memory", "add", `Leave ${name} alone`, "--anchor", `a.js::${name}`, "--yes"]);
  writeFiles(project.dir, { "a.js": item("edited", 3), "b.js": item("moved", 1) });
  // The built hook is not in a plugin, so it needs the program on PATH.
  const PATH = dirname(rgPath) + delimiter + process.env.PATH;
  const { additionalContext } = (await hook("SessionStart", { source: "startup" }, { PATH })).hookSpecificOutput;
  expect(additionalContext).toMatch(/Leave moved alone \[/);
  expect(additionalContext).toMatch(/Leave edited alone \(warning: .* has changed/);
});

test("a home that cannot be written stops no command", async () => {
  const { project, hook, denial } = setUp();
  writeFileSync(project.home, "not a folder");
  expect(await denial("ls")).toBe("");
  const started = await hook("SessionStart", { source: "startup" });
  expect(started.hookSpecificOutput.additionalContext).toContain("run -- CMD");
  expect(started.systemMessage).toContain(project.home);
  const after = await hook("PostToolUse", {
    tool_name: "Bash",
    tool_use_id: "c",
    tool_input: { command: "ls" },
    tool_response: "a\n",
  });
  expect(after?.stopReason).toBeUndefined();
});

test("the standing text and the server's tools stay within a budget", async () => {
  const { hook, project } = setUp();
  const { additionalContext } = (await hook("SessionStart", { source: "startup" })).hookSpecificOutput;
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } };
  const requests = [{ method: "initialize", params: hello }, { method: "tools/list" }];
  const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`).join("");
  const { stdout } = project.waymark(["mcp"], { input });
  expect(stdout).toContain('"waymark_review"');
  // 3,000 tokens, at four bytes each.
  expect(additionalContext.length + stdout.length).toBeLessThan(12_000);
});
