import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Files, scratchDir, scratchRepo } from "./scratch.ts";

/** The top of this checkout. */
export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
/** The built command. */
export const BIN: string = join(ROOT, "dist/bin/waymark.cjs");

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
}

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
  bytes: Buffer;
}

/** A repository with a home of its own, and the built command to run in it. */
export interface Project {
  dir: string;
  home: string;
  env: NodeJS.ProcessEnv;
  waymark(args: string[], options?: CliOptions): CliResult;
  /** Runs the command with `--json` before any `--`, and parses what it prints. */
  json<T = Record<string, unknown>>(args: string[], options?: CliOptions): T;
}

/** Makes a `Project` with `files` committed. */
export function scratchProject(files: Files = {}): Project {
  const dir = scratchRepo(files);
  const home = join(scratchDir(), "home");
  const env = { ...process.env, WAYMARK_HOME: home };
  const waymark = (args: string[], options: CliOptions = {}): CliResult => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
      cwd: options.cwd ?? dir,
      env: { ...env, ...options.env },
      input: options.input,
      maxBuffer: 1 << 28,
      timeout: 200_000,
    });
    return { status, stdout: String(stdout), stderr: String(stderr), bytes: stdout };
  };
  const json = <T>(args: string[], options?: CliOptions): T => {
    const at = args.includes("--") ? args.indexOf("--") : args.length;
    const { stdout, stderr } = waymark(args.toSpliced(at, 0, "--json"), options);
    if (!stdout) throw new Error(`waymark ${args.join(" ")} printed no JSON:\n${stderr}`);
    return JSON.parse(stdout) as T;
  };
  return { dir, home, env, waymark, json };
}
