import { spawnSync } from "node:child_process";
import { clip, type Env, findProgram, shellQuote, WaymarkError } from "@x/core/internal";
import type { Step } from "./install/plan.ts";

/** A program and its first arguments. */
type Argv = readonly [string, ...string[]];

/** A host's own command. */
export interface HostProgram {
  find(env: Env): Argv | undefined;
  /** Throws `unavailable` if there is none. */
  need(env: Env): Argv;
  /** Runs it to its end, and gives what it printed. Throws `unavailable` if it fails. */
  run(args: readonly string[], env: Env, cwd?: string): string;
  step(args: readonly string[], env: Env, cwd?: string): Step;
}

interface Description {
  command: string;
  /** Its package on npm. */
  npm: string;
  /** What to try when it fails. */
  hint?: string;
  /** Looks somewhere else before PATH. */
  findFirst?(env: Env): Argv | undefined;
}

const TIMEOUT_MS = 120_000;

/** On Windows npm installs a .cmd file, which only a shell starts. A path there cannot hold a quotation mark. */
export function toSpawn(argv: readonly string[]): { program: string; args: string[]; shell: boolean } {
  const shell = /\.(cmd|bat)$/i.test(argv[0] ?? "");
  const [program = "", ...args] = shell ? [argv.map((word) => `"${word}"`).join(" ")] : argv;
  return { program, args, shell };
}

export function causeOf(said: string): string {
  const text = said.replace(/^WARNING: .*\n/gm, "").trim();
  // When Node itself gives up, the cause comes after a long line of source.
  return clip(/^\w+Error\b.*/m.exec(text)?.[0] ?? text, 600);
}

export function hostProgram({ command, npm, hint, findFirst }: Description): HostProgram {
  function find(env: Env): Argv | undefined {
    const onPath = findProgram(command, env);
    return findFirst?.(env) ?? (onPath ? [onPath] : undefined);
  }

  function need(env: Env): Argv {
    const argv = find(env);
    if (argv) return argv;
    throw new WaymarkError("unavailable", `There is no \`${command}\` on PATH.`, {
      hint: `Install it with \`npm install -g ${npm}\`, then try again.`,
    });
  }

  function run(args: readonly string[], env: Env, cwd?: string): string {
    const { program, args: rest, shell } = toSpawn([...need(env), ...args]);
    const { error, status, stdout, stderr } = spawnSync(program, rest, {
      cwd,
      env,
      shell,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
      timeout: TIMEOUT_MS,
      windowsHide: true,
    });
    if (status === 0) return stdout;
    const called = [command, ...args.slice(0, 2)].join(" ");
    throw new WaymarkError("unavailable", `\`${called}\` failed: ${causeOf(error?.message ?? (stderr || stdout))}`, {
      hint,
    });
  }

  const step: HostProgram["step"] = (args, env, cwd) => ({
    text: [command, ...args].map(shellQuote).join(" "),
    run: () => run(args, env, cwd),
  });
  return { find, need, run, step };
}
