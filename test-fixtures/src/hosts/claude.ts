import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { type ClaudeStream, driveClaude } from "./claude-stream.ts";
import { installHost, skipHost } from "./install.ts";
import { type MessagesModel, startMessagesModel } from "./messages-model.ts";

const MADE_UP_KEY = "made-up-key-for-the-scripted-model";
const STREAMS = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];

/** Fetches Claude Code if need be, and gives its program. Await it at the top of a test file; `undefined` means skip. */
export async function findClaude(): Promise<string | undefined> {
  if (process.platform === "win32") return skipHost("Claude Code", "Their commands are POSIX shell.");
  const dir = await installHost("claude");
  const program = `${dir}-${process.platform}-${process.arch}/claude`;
  if (existsSync(program)) return program;
  return skipHost("Claude Code", `It has no build for ${process.platform} on ${process.arch}.`);
}

export interface ClaudeOptions {
  /** The project that Claude Code works in. */
  cwd: string;
  /** Added to a bare environment. Give `WAYMARK_HOME` to share state with the command. */
  env?: Record<string, string | undefined>;
  /** The user's `settings.json`. */
  settings?: object;
}

/** A Claude Code with a home of its own and a scripted model, which can be started any number of times. */
export interface ClaudeSetup {
  model: MessagesModel;
  configDir: string;
  /** With `claude` on its PATH. */
  env: Record<string, string | undefined>;
  /** Runs `claude ARGS…` to its end, as in `run(["-p", "hello"])`. */
  run(args: string[]): Promise<{ status: number | null; stdout: string; stderr: string }>;
  stream(args?: string[]): ClaudeStream;
  /** Ends what is running, and removes the home. */
  close(): Promise<void>;
}

export async function setUpClaude(program: string, options: ClaudeOptions): Promise<ClaudeSetup> {
  const { cwd, settings = {} } = options;
  const model = await startMessagesModel();
  const home = realpathSync(mkdtempSync(join(tmpdir(), "waymark-claude-")));
  const [configDir, bin, temp] = [join(home, ".claude"), join(home, "bin"), join(home, "tmp")];
  for (const dir of [configDir, bin, temp]) mkdirSync(dir);
  symlinkSync(program, join(bin, "claude"));
  writeFileSync(join(configDir, "settings.json"), `${JSON.stringify(settings, null, 2)}\n`);
  // What a person has answered once, so that the terminal interface opens at its prompt.
  const answered = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [MADE_UP_KEY.slice(-20)] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(configDir, ".claude.json"), JSON.stringify(answered));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(LANG|GIT_(AUTHOR|COMMITTER))/.test(name))),
    HOME: home,
    SHELL: "/bin/bash",
    TMPDIR: temp,
    PATH: [bin, dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter),
    WAYMARK_HOME: join(home, "waymark"),
    CLAUDE_CONFIG_DIR: configDir,
    CLAUDE_CODE_TMPDIR: temp,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    ANTHROPIC_BASE_URL: model.url,
    // On a busy machine it would otherwise start without a server's tools.
    MCP_TIMEOUT: "120000",
    MCP_CONNECT_TIMEOUT_MS: "120000",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Learning would take steps from the script.
    WAYMARK_LEARN: "off",
    ...options.env,
  };
  const running: ClaudeStream[] = [];
  return {
    model,
    configDir,
    env,
    async run(args) {
      const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
      const exit = new Promise<number | null>((done) => child.on("close", done));
      const [status, stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
      return { status, stdout, stderr };
    },
    stream(args = []) {
      const asks = ["--permission-prompt-tool", "stdio"];
      const claude = driveClaude(spawn(program, [...STREAMS, ...asks, ...args], { cwd, env }));
      running.push(claude);
      return claude;
    },
    async close() {
      await Promise.all(running.map((claude) => claude.close()));
      await model.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
