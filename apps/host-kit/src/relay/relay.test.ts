// The built hook and the built server, with this process as their host.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { shellQuote } from "@x/core/internal";
import { BIN, ROOT, scratchDir, scratchProject, until, writeFiles } from "@x/test-fixtures";
import { describe, expect, it, onTestFinished } from "vitest";
import { relayScript } from "./script.ts";

function setUp(shell) {
  const project = scratchProject({});
  project.json(["memory", "add", "Never force-push.", "--yes"]);
  const program = shellQuote(join(ROOT, "dist/bin/claude-hook.cjs"));
  const served = ["PreToolUse", "PostToolUse", "Stop"];
  const data = scratchDir({
    "start.sh": relayScript({ program, dataVariable: "CLAUDE_PLUGIN_DATA", served }),
    "count.cjs": 'require("node:fs").appendFileSync(__dirname + "/starts", "x");',
    starts: "",
  });
  const env = { ...project.env, CLAUDE_PLUGIN_DATA: data };
  const servers = () => (existsSync(join(data, "servers")) ? readdirSync(join(data, "servers")) : []);

  async function startServer() {
    const server = spawn(process.execPath, [BIN, "mcp", "--host", "claude"], { cwd: project.dir, env });
    onTestFinished(() => void server.kill("SIGKILL"));
    const name = await until(() => servers().find((each) => !each.startsWith(".") && each.endsWith(`-${server.pid}`)));
    return { server, files: () => readdirSync(join(data, "servers", name)) };
  }

  async function hook(name, fields) {
    const counting = { ...env, NODE_OPTIONS: `--require ${join(data, "count.cjs")}` };
    const child = spawn(shell[0], [...shell.slice(1), join(data, "start.sh"), name], { env: counting });
    const event = { hook_event_name: name, session_id: "s", cwd: project.dir, tool_use_id: "c", ...fields };
    child.stdin.end(JSON.stringify(event));
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }
  const before = (command) => hook("PreToolUse", { tool_name: "Bash", tool_input: { command } });
  const nodeStarts = () => readFileSync(join(data, "starts")).length;
  return { project, servers, startServer, hook, before, nodeStarts };
}

const SILENT = { status: 0, stdout: "", stderr: "" };
const DENIED = { status: 0, stdout: expect.stringMatching(/"deny".*Never force-push/), stderr: "" };

describe.skipIf(process.platform === "win32").each([[["sh"]], [["bash", "--posix"]]])("under %s", (shell) => {
  it("the server answers side by side, by the settings of the moment, and leaves nothing behind", async () => {
    const { project, servers, startServer, hook, before, nodeStarts } = setUp(shell);
    const { server, files } = await startServer();
    const lines = Array.from({ length: 12 }, (_, at) => (at % 2 ? `git push -f origin é${at}` : `echo '%s\\n $${at}'`));
    expect(await Promise.all(lines.map(before))).toEqual(lines.map((_, at) => (at % 2 ? DENIED : SILENT)));

    const content = `${"plain line\n".repeat(30_000)}DB_PASSWORD=x7Gk2pQ9vLm4\n`;
    const read = { tool_name: "Read", tool_input: { file_path: ".env" }, tool_response: { file: { content } } };
    const { updatedToolOutput } = JSON.parse((await hook("PostToolUse", read)).stdout).hookSpecificOutput;
    expect(updatedToolOutput.file.content).toBe(content.replace("x7Gk2pQ9vLm4", "[masked secret]"));

    writeFiles(project.home, { "config.json": '{"policy": {"readOnly": true}}' });
    expect((await before("touch a")).stdout).toContain("Read-only mode");
    // A script that asked it to would still not be heard on anything but a tool call.
    expect(await hook("Stop", {})).toMatchObject({ status: 1, stderr: expect.stringContaining("must be one of") });
    expect(nodeStarts()).toBe(0);
    expect(files()).toEqual(["alive", "calls"]);

    expect(await hook("UserPromptSubmit", { prompt: "Hello." })).toMatchObject({ status: 0 });
    expect(nodeStarts()).toBe(1);
    server.stdin.end();
    await once(server, "close");
    expect(servers()).toEqual([]);
  });

  it("no check is lost before the server starts, as it dies, or after", async () => {
    const { servers, startServer, before, nodeStarts } = setUp(shell);
    expect(await before("git push -f one")).toEqual(DENIED);
    const { server, files } = await startServer();
    server.kill("SIGSTOP");
    const underWay = before("git push -f two");
    await until(() => files().length === 4);
    server.kill("SIGKILL");
    expect(await underWay).toEqual(DENIED);
    expect(await before("git push -f three")).toEqual(DENIED);
    expect(nodeStarts()).toBe(3);

    await startServer();
    expect(await before("git push -f four")).toEqual(DENIED);
    expect(nodeStarts()).toBe(3);
    expect(servers()).toHaveLength(1);
  });
});
