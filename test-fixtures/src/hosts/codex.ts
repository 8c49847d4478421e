import { spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { type CodexServer, driveCodex } from "./codex-server.ts";
import { installHost, skipHost } from "./install.ts";
import { type ResponsesModel, startResponsesModel } from "./responses-model.ts";

/** A model's name picks its tool mode. */
export const CODEX_MODELS = { direct: "gpt-5.5", code: "gpt-6.2-sol" } as const;

/** Fetches Codex if need be, and gives its program. Await it at the top of a test file; `undefined` means skip. */
export async function findCodex(): Promise<string | undefined> {
  if (process.platform === "win32") return skipHost("Codex", "Their commands are POSIX shell.");
  const vendor = `${await installHost("codex")}-${process.platform}-${process.arch}/vendor`;
  if (!existsSync(vendor)) return skipHost("Codex", `It has no build for ${process.platform} on ${process.arch}.`);
  return join(vendor, readdirSync(vendor)[0] ?? "", "bin/codex");
}

export interface CodexOptions {
  /** The project that Codex works in. */
  cwd: string;
  /** Added to a bare environment. Give `WAYMARK_HOME` to share state with the command. */
  env?: Record<string, string | undefined>;
  /** Top-level lines for `config.toml`. */
  settings?: string;
  /** Lines for its `[features]`. */
  features?: string;
}

/** A Codex with a home of its own and a scripted model, which can be started any number of times. */
export interface CodexSetup {
  model: ResponsesModel;
  codexHome: string;
  /** With `codex` on its PATH. */
  env: Record<string, string | undefined>;
  /** Runs `codex ARGS…` to its end, as in `run(["exec", "hello"])`. */
  run(args: string[], env?: CodexOptions["env"]): Promise<{ status: number | null; stdout: string; stderr: string }>;
  serve(env?: CodexOptions["env"]): Promise<CodexServer>;
  /** Ends what is running, and removes the home. */
  close(): Promise<void>;
}

const configFor = (url: string, { settings = "", features = "" }: CodexOptions): string => `# Offline, for tests
model = "${CODEX_MODELS.direct}"
model_provider = "scripted" # on loopback
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
web_search = "disabled"
${settings}

[model_providers.scripted]
name = "scripted"
base_url = "${url}"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

# The scratch homes lie in the temp folder, and must be as unwritable as real ones.
[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[feedback]
enabled = false

[features]
remote_plugin = false
apps = false
daemon_auto_start = false
daemon_updates = false
unbounded_connection_retries = false
${features}
`;

export async function setUpCodex(program: string, options: CodexOptions): Promise<CodexSetup> {
  const { cwd } = options;
  const model = await startResponsesModel();
  const home = realpathSync(mkdtempSync(join(tmpdir(), "waymark-codex-")));
  const [codexHome, bin, temp] = [join(home, ".codex"), join(home, "bin"), join(home, "tmp")];
  for (const dir of [codexHome, bin, temp]) mkdirSync(dir);
  writeFileSync(join(codexHome, "config.toml"), configFor(model.url, options));
  symlinkSync(program, join(bin, "codex"));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(LANG|GIT_)/.test(name))),
    ...{ HOME: home, TMPDIR: temp, SHELL: "/bin/bash", WAYMARK_HOME: join(home, "waymark") },
    // Codex refreshes its plugin catalogue at every start. The scripted model refuses what is sent through it.
    ...{ HTTPS_PROXY: new URL(model.url).origin, GIT_ALLOW_PROTOCOL: "file" },
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    // Learning would take steps from the script.
    WAYMARK_LEARN: "off",
    ...options.env,
  };
  const running: CodexServer[] = [];
  return {
    model,
    codexHome,
    env,
    async run(args, more) {
      const child = spawn(program, args, { cwd, env: { ...env, ...more }, stdio: ["ignore", "pipe", "pipe"] });
      const exit = new Promise<number | null>((done) => child.on("close", done));
      const [status, stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
      return { status, stdout, stderr };
    },
    async serve(more) {
      const server = await driveCodex(spawn(program, ["app-server"], { cwd, env: { ...env, ...more } }));
      running.push(server);
      return server;
    },
    async close() {
      await Promise.all([...running.map((server) => server.close()), model.close()]);
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
