import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@x/test-fixtures";
import { expect } from "vitest";
import { bash, claudeTest, withPlugin } from "../test/setup.ts";
import { SERVER } from "./places.ts";

const open = withPlugin();

claudeTest("a denied command stays denied, and one that asks still asks, inside our wrapper too", async () => {
  const permissions = { allow: ["Bash"], deny: ["Bash(touch *)", "Read(./secret.txt)"], ask: ["Bash(mkdir:*)"] };
  const { project, start } = await open({ "secret.txt": "BANANA" }, { settings: { permissions } });
  const session = start("--disallowedTools", "Bash(ln *)");
  const [, denied, asked, ...wrapped] = await session.say(
    "Go.",
    bash("touch a"),
    bash("mkdir b"),
    bash("waymark run -- touch c"),
    bash("waymark run -- sh -c 'true && mkdir d'"),
    bash("waymark run -- ln -s secret.txt e"),
    bash("waymark run -- cat secret.txt"),
    bash("waymark run -- echo allowed"),
  );
  expect(denied).toMatch(/denied/);
  expect(asked).toContain("The user said no.");
  expect(session.asked.map(({ input }) => input.command)).toEqual(["mkdir b"]);
  expect(wrapped.pop()).toMatch(/^allowed/);
  for (const text of wrapped) expect(text).toContain("matches one of the user's rules");
  expect(readdirSync(project.dir).sort()).toEqual([".git", "secret.txt"]);
});

claudeTest("in plan mode a write asks, as do our tools that can write, and navigation does not", async () => {
  const settings = { permissions: { allow: [SERVER] }, useAutoModeDuringPlan: false };
  const { project, start } = await open({ "a.js": "function a() {}\n" }, { settings });
  const session = start("--permission-mode", "plan");
  const [, , , , , shown] = await session.say(
    "Plan it.",
    bash("touch b"),
    bash("waymark run -- touch c"),
    { name: `${SERVER}__waymark`, args: { tool: "notebook", args: { page: "p", text: "t" } } },
    { name: "ToolSearch", args: { query: `select:${SERVER}__waymark_nav` } },
    { name: `${SERVER}__waymark_nav`, args: { action: "show", target: "a.js::a" } },
  );
  expect(session.asked.map(({ tool_name }) => tool_name)).toEqual(["Bash", "Bash", `${SERVER}__waymark`]);
  expect(shown).toContain("function a()");
  expect(readdirSync(project.dir).sort()).toEqual([".git", "a.js"]);
});

claudeTest("a destructive command is stopped once, and read-only mode refuses Claude Code's own Write", async () => {
  const { project, start } = await open(
    { "a.txt": "a\n" },
    { settings: { permissions: { allow: ["Bash", "Write"] } } },
  );
  writeFiles(project.dir, { "a.txt": "edited\n" });
  const { say } = start();
  const [, stopped, ran] = await say("Reset.", bash("git reset --hard"), bash("git reset --hard"));
  expect(stopped).not.toContain("HEAD is now");
  expect(ran).toContain("HEAD is now");

  writeFiles(project.home, { "config.json": '{"policy":{"readOnly":true}}' });
  const file_path = join(project.dir, "b.txt");
  const [, refused] = await say("Write.", { name: "Write", args: { file_path, content: "b" } });
  expect(refused).toContain("Read-only mode is on");
  expect(existsSync(file_path)).toBe(false);
});

claudeTest("with no MCP server, calls still run and are still checked", async () => {
  const { project, start } = await open({ "a.txt": "a\n" });
  writeFiles(project.dir, { "a.txt": "edited\n" });
  const [, ran, stopped] = await start("--strict-mcp-config").say("Go.", bash("cat a.txt"), bash("git reset --hard"));
  expect(ran).toContain("edited");
  expect(stopped).toContain("Stopped once");
});
