import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "@x/core/internal";
import { BIN, findClaude, isAlive, scratchProject, setUpClaude, until } from "@x/test-fixtures";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { SERVER } from "../src/places.ts";

export const program = await findClaude();
/** A test against the real Claude Code. */
export const claudeTest = it.skipIf(!program);

export const bash = (command, more = {}) => ({ name: "Bash", args: { command, ...more } });
export const tool = (name, args = {}) => ({ name: `${SERVER}__waymark`, args: { tool: name, args } });
export const captureIn = (text) => /(?:capture|with id) ([a-z0-9]{10})\b/.exec(text)?.[1];

/** A request as a prompt cache reads it. The marks that ask for caching move with each request, and are no part of it. */
export function partsOf({ body: { tools, system, messages } }) {
  const blocks = ({ role, content }) => [
    role,
    ...(typeof content === "string" ? [{ type: "text", text: content }] : content),
  ];
  const parts = [tools, system, ...messages.flatMap(blocks)];
  return JSON.parse(JSON.stringify(parts, (key, value) => (key === "cache_control" ? undefined : value)));
}

/**
 * Installs the plugin once for a test file. The result opens a project, in a Claude Code of its own that loads it.
 * `mod: false` stands for a machine on which mods are barred.
 */
export function withPlugin({ mod = true } = {}) {
  const home = mkdtempSync(join(tmpdir(), "waymark-plugin-"));
  let installed: Awaited<ReturnType<typeof setUpClaude>>;
  let plugin = "";
  beforeAll(async () => {
    if (!program) return;
    installed = await setUpClaude(program, { cwd: home });
    const { env, configDir } = installed;
    const { stdout, stderr } = spawnSync(process.execPath, [BIN, "install", "claude", "--yes"], {
      env,
      encoding: "utf8",
    });
    expect(stdout, stderr).toContain("is installed");
    plugin = join(configDir, "waymark/plugin");
    const file = join(plugin, "hooks/hooks.json");
    if (!mod) writeFileSync(file, JSON.stringify({ hooks: JSON.parse(readFileSync(file, "utf8")).hooks }));
  });
  afterAll(async () => {
    await installed?.close();
    rmSync(home, { recursive: true, force: true });
  });

  return async function open(files = {}, { settings = {}, env = {}, project = scratchProject(files) } = {}) {
    const claude = await setUpClaude(program, {
      cwd: project.dir,
      env: { WAYMARK_HOME: project.home, ...env },
      settings: { permissions: { allow: ["Bash", SERVER] }, ...settings },
    });
    onTestFinished(claude.close);
    // The hooks' compiled code is shared by the file's tests.
    mkdirSync(join(claude.configDir, "plugins"));
    symlinkSync(home, join(claude.configDir, "plugins/data"));
    const { model } = claude;
    const pluginArgs = ["--plugin-dir", plugin];
    function start(...args) {
      const stream = claude.stream([...pluginArgs, ...args]);
      /** Has the model take these steps and then stop. Gives what it was shown at first, and after each step. */
      async function say(prompt, ...steps) {
        const from = model.requests.length;
        model.script(...steps, "Done.");
        const result = await stream.prompt(prompt);
        expect(result.result, stream.stderr()).toBe("Done.");
        return model.requests.slice(from).flatMap(({ from, latest }) => (from === "main" ? latest : []));
      }
      return { ...stream, say };
    }
    return { claude, project, model, start, pluginArgs };
  };
}

/** A build that prints 2 MB, and only then says why it fails. */
export const LONG_FAILURE = {
  "build.js": `const lines = Array.from({ length: 50_000 }, (_, n) => \`compiling module \${n} of the connection pool\`);
console.log(lines.join("\\n"));
console.error("pool.c:9: error: undefined reference to \`pool_limit'");
process.exitCode = 3;
`,
};

/** Starts the terminal interface in tmux, on a socket of its own. */
export async function startTerminal({ claude, project, pluginArgs }) {
  const socket = join(claude.env.TMPDIR, "tmux");
  const how = { env: { ...claude.env, LANG: "C.UTF-8" }, cwd: project.dir, encoding: "utf8" } as const;
  const tmux = (...args) => spawnSync("tmux", ["-S", socket, "-f", "/dev/null", "-u", ...args], how).stdout;
  tmux("new-session", "-d", "-x", "120", "-y", "50", program, ...pluginArgs);
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));
  async function quit() {
    tmux("kill-server");
    await until(() => !isAlive(pid));
  }
  onTestFinished(quit);
  const screen = () => tmux("capture-pane", "-p");
  const waitFor = (pattern) => until(() => pattern.test(screen())).catch(() => expect(screen()).toMatch(pattern));
  await waitFor(/❯/);
  async function type(text) {
    tmux("send-keys", "-l", text);
    await until(() => screen().includes(text));
    // Enter at once would be taken for part of a paste.
    await new Promise((done) => setTimeout(done, 300));
    tmux("send-keys", "Enter");
  }
  /** Answers a dialog, which ignores keys for a moment after it opens. */
  async function choose(label) {
    await until(() => {
      if (new RegExp(`❯ \\d\\. ${label}`).test(screen())) return true;
      tmux("send-keys", "Down");
      return new Promise((done) => setTimeout(done, 300));
    });
    await until(async () => {
      tmux("send-keys", "Enter");
      await new Promise((done) => setTimeout(done, 500));
      return !screen().includes("enter to select");
    });
  }
  return { screen, waitFor, type, quit, choose };
}
export const terminalTest = it.skipIf(!program || !findProgram("tmux", process.env));
