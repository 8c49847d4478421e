// Borrows a host's model by running the host for one request, with no tools and no transcript.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Env, isTurnedOff, WaymarkError } from "@x/core/internal";
import type { Completion, LentModel } from "@x/harness";
import { causeOf, type HostProgram, toSpawn } from "./program.ts";

/** It stands in for the host's own system prompt. */
export const INSTRUCTIONS = "Answer the request with JSON alone.";
const TIMEOUT_MS = 5 * 60_000;

/** How to ask one host for one answer. The prompt goes to its stdin. */
export interface BareCall extends Omit<LentModel, "complete"> {
  program: HostProgram;
  /** `folder` holds nothing but `files`, so that the host finds no project there. */
  args(folder: string): string[];
  files?: Record<string, string>;
  env?: Env;
  /** Throws if the host reports a failure. */
  read(stdout: string): Completion;
}

function runToEnd(argv: string[], input: string, how: { cwd: string; env: Env; signal: AbortSignal }): Promise<string> {
  const { program, args, shell } = toSpawn(argv);
  const options = { ...how, shell, timeout: TIMEOUT_MS, maxBuffer: 64 << 20, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      // A host that got as far as printing JSON says there why it failed.
      if (!error || (!error.killed && stdout.startsWith("{"))) return resolve(stdout);
      const said = error.killed ? "it gave no answer in time" : causeOf(stderr || stdout) || String(error.code);
      reject(new WaymarkError("unavailable", `\`${basename(argv[0] ?? "")}\` failed: ${said}`));
    });
    // A host that exits early reports why by itself.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Nothing if the host is not there, or if `WAYMARK_LEARN=off` forbids starting one. */
export function lendModel(
  { program, args, files = {}, env: changes, read, ...facts }: BareCall,
  env: Env,
): LentModel | undefined {
  // It is looked for now, since the links to a running host go when that ends.
  const argv = isTurnedOff({ WAYMARK: env.WAYMARK_LEARN }) ? undefined : program.find(env);
  if (!argv) return undefined;
  return {
    ...facts,
    async complete(prompt, { signal }) {
      const cwd = mkdtempSync(join(tmpdir(), "waymark-learning-"));
      try {
        for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
        const childEnv = { ...env, ...changes, WAYMARK: "off" };
        const stdout = await runToEnd([...argv, ...args(cwd)], prompt, { cwd, env: childEnv, signal });
        return read(stdout);
      } finally {
        rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
      }
    },
  };
}

/** The JSON values among the lines that a host printed. */
export function jsonLines<T>(stdout: string): T[] {
  return stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line) as T] : []));
}
