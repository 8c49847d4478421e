import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { type ChatModel, type ChatRequest, startChatModel } from "./chat-model.ts";
import { installHost, nodeAtLeast, skipHost } from "./install.ts";
import { drivePi, type PiRpc } from "./pi-rpc.ts";

/** The pinned Pi, and a Node that runs it. */
export interface PiProgram {
  node: string;
  cli: string;
}

/** Fetches Pi if need be. Await it at the top of a test file, where no time limit applies; `undefined` means skip. */
export async function findPi(): Promise<PiProgram | undefined> {
  const node = await nodeAtLeast(22, 19);
  if (!node) return skipHost("Pi", `Pi needs Node 22.19; this is ${process.version}, and micromamba is not on PATH.`);
  return { node, cli: join(await installHost("pi"), "dist/bundle/cli.js") };
}

export interface PiOptions {
  /** The project that Pi works in. */
  cwd: string;
  /** Added to a bare environment. Give `WAYMARK_HOME` to share state with the command. */
  env?: Record<string, string | undefined>;
  /** Added to Pi's `settings.json`. `packages: [ROOT]` loads the built extension. */
  settings?: object;
  /** 100,000 by default. */
  contextWindow?: number;
  /** Added to the model's entry in `models.json`, such as its `cost`. */
  model?: object;
  countTokens?: (request: ChatRequest) => number;
}

/** A Pi with a home of its own and a scripted model, which can be started any number of times. */
export interface PiSetup {
  model: ChatModel;
  agentDir: string;
  /** With `pi` on its PATH. */
  env: Record<string, string | undefined>;
  /** Runs `pi ARGS…` to its end, as in `run(["-p", "hello"])`. */
  run(args: string[]): Promise<{ status: number | null; stdout: string; stderr: string }>;
  rpc(args?: string[]): PiRpc;
  /** Ends what is running, and removes the home. */
  close(): Promise<void>;
}

export async function setUpPi({ node, cli }: PiProgram, options: PiOptions): Promise<PiSetup> {
  const { cwd, contextWindow = 100_000 } = options;
  const model = await startChatModel(options.countTokens);
  const home = realpathSync(mkdtempSync(join(tmpdir(), "waymark-pi-")));
  const [agentDir, bin, temp] = [join(home, ".pi", "agent"), join(home, "bin"), join(home, "tmp")];
  for (const dir of [agentDir, bin, temp]) mkdirSync(dir, { recursive: true });
  const models = [{ id: "m1", contextWindow, maxTokens: 4096, ...options.model }];
  const scripted = { baseUrl: model.url, api: "openai-completions", apiKey: "none", models };
  writeFileSync(join(agentDir, "models.json"), JSON.stringify({ providers: { scripted } }));
  const settings = { defaultProvider: "scripted", defaultModel: "m1", retry: { enabled: false }, ...options.settings };
  writeFileSync(join(agentDir, "settings.json"), JSON.stringify(settings, null, 2));
  writeFileSync(join(bin, "pi"), `#!/bin/sh\nexec "${node}" "${cli}" "$@"\n`, { mode: 0o755 });
  writeFileSync(join(bin, "pi.cmd"), `@"${node}" "${cli}" %*\r\n`);
  const kept = /^(LANG|GIT_|npm_config_(userconfig|cache)|SystemRoot|ComSpec|PATHEXT|ProgramFiles)/i;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
    ...{ HOME: home, USERPROFILE: home, TMPDIR: temp, TEMP: temp, PI_OFFLINE: "1" },
    // Pi would otherwise compile itself afresh in each scratch home.
    NODE_COMPILE_CACHE: join(dirname(cli), ".compile-cache"),
    WAYMARK_HOME: join(home, "waymark"),
    PATH: [bin, dirname(node), process.env.PATH].join(delimiter),
    // Learning would take steps from the script.
    WAYMARK_LEARN: "off",
    ...options.env,
  };
  const running: PiRpc[] = [];
  const printing: ChildProcess[] = [];
  return {
    model,
    agentDir,
    env,
    async run(args) {
      const child = spawn(node, [cli, ...args], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
      printing.push(child);
      const exit = new Promise<number | null>((done) => child.on("close", done));
      const [status, stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
      return { status, stdout, stderr };
    },
    rpc(args = []) {
      const pi = drivePi(spawn(node, [cli, "--mode", "rpc", ...args], { cwd, env }));
      running.push(pi);
      return pi;
    },
    async close() {
      for (const child of printing) child.kill();
      await Promise.all([...running.map((pi) => pi.close()), model.close()]);
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
