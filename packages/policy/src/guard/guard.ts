import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import {
  clip,
  describeError,
  type Env,
  findProgram,
  isInside,
  makePrivateDir,
  oneLine,
  openWorkspace,
  pathFolders,
  shellQuote,
  type Workspace,
} from "@x/core/internal";
import { type Command, readCommand } from "../review/line.ts";
import { reviewCommand } from "../review/review.ts";
import type { Review } from "../review/types.ts";
import { bubblewrap } from "./bubblewrap.ts";
import type { Sandbox } from "./sandbox.ts";
import { seatbelt } from "./seatbelt.ts";

/** How read-only is enforced. It is plain JSON, so a short-lived process can store it and skip the probe. */
export type GuardStatus = { mode: Sandbox["mode"]; program: string } | { mode: "best-effort"; why: string };

/** Options of `openGuard`. */
export interface OpenGuardOptions {
  /** The folder to work in. This process's by default. */
  cwd?: string;
  /** Waymark's home. By default `WAYMARK_HOME` or the user's state folder. */
  home?: string;
  /** An open workspace, in place of `cwd` and `home`. */
  workspace?: Pick<Workspace, "cwd" | "root" | "home" | "git">;
  /** `false` goes by the review alone. */
  sandbox?: boolean;
  /** More folders to keep read-only if they lie in temp. */
  protect?: readonly string[];
  /** An earlier guard's status, in place of a probe. */
  status?: GuardStatus;
  env?: Env;
}

/** What to run in place of a command, or why nothing may be. */
export type GuardPlan = { mode: GuardStatus["mode"]; review: Review } & (
  | {
      allowed: true;
      /** A program and its arguments, to be started with `env` added to the environment. */
      argv: string[];
      env: Record<string, string>;
      /** The same as one line for a POSIX shell, with `env` in it. */
      shell: string;
    }
  | { allowed: false; reason: string }
);

/** Keeps commands from changing anything. */
export interface Guard {
  /** Probes the sandbox on the first call only. */
  status(): GuardStatus;
  /**
   * Takes Bash text or an argv. It never throws: if the guard cannot be set up, the command is refused. `prelude` is
   * the user's own set-up of the shell, such as aliases. It runs before Bash text, and is not reviewed.
   */
  plan(command: Command, options?: { prelude?: string }): GuardPlan;
}

const SANDBOXES: Partial<Record<NodeJS.Platform, Sandbox>> = { linux: bubblewrap, darwin: seatbelt };

/** The mode in force, in a sentence. */
export function renderGuard(status: GuardStatus): string {
  return status.mode === "best-effort"
    ? `Read-only, best effort (${status.why}): only commands that are known to read may run.`
    : `Read-only, enforced by the ${status.mode} sandbox: only temp is writable, and there is no network.`;
}

/** Makes a guard for a workspace. Nothing is probed until it is used. */
export function openGuard(options: OpenGuardOptions = {}): Guard {
  const { cwd, home, env = process.env } = options;
  const workspace = options.workspace ?? openWorkspace({ cwd, home, env });
  const sandbox = SANDBOXES[process.platform];
  let known: GuardStatus | undefined =
    options.sandbox === false ? { mode: "best-effort", why: "the sandbox is turned off" } : options.status;
  let bash: string | undefined;

  /** The workspace cannot supply the program, even if it is on PATH. */
  function installed(name: string): string | undefined {
    const outside = pathFolders(env).filter((folder) => !isInside(workspace.root, folder));
    return findProgram(name, env, [...outside, "/usr/bin", "/bin"]);
  }

  /** What goes before a command to run it in the sandbox. */
  function sandboxed(chosen: Sandbox, program: string): string[] {
    const real = (paths: Array<string | undefined>): string[] => [
      ...new Set(paths.flatMap((path) => (path && existsSync(path) ? realpathSync.native(path) : []))),
    ];
    // A TMPDIR that holds the user's home would open all of it.
    const [user] = real([env.HOME]);
    const own = real([env.TMPDIR]).filter((dir) => dir !== "/" && !(user && isInside(dir, user)));
    const temp = [...new Set([...real(["/tmp", "/var/tmp"]), ...own])].sort();
    // A home that does not exist yet could be planted from inside.
    if ([...temp, "/tmp", env.TMPDIR].some((dir) => dir && isInside(dir, workspace.home)))
      makePrivateDir(workspace.home);
    const { root, home, git } = workspace;
    const protect = real([root, home, git?.commonDir, ...(options.protect ?? [])]);
    const args = chosen.args({ temp, protect, cwd: workspace.cwd, programs: [...new Set(pathFolders(env))] });
    return [...(chosen.launcher?.() ?? []), program, ...args];
  }

  function probe(): GuardStatus {
    if (!sandbox) return { mode: "best-effort", why: "this system has no supported sandbox" };
    const program = installed(sandbox.program);
    if (!program) return { mode: "best-effort", why: `${sandbox.mode} is not installed` };
    let fault: string;
    try {
      const [first = "", ...args] = [...sandboxed(sandbox, program), "/bin/sh", "-c", ":"];
      const result = spawnSync(first, args, { stdio: ["ignore", "ignore", "pipe"], timeout: 10_000 });
      if (result.status === 0) return { mode: sandbox.mode, program };
      fault = String(result.stderr ?? "") || result.error?.message || `exit ${result.status}`;
    } catch (error) {
      fault = describeError(error);
    }
    return { mode: "best-effort", why: `${sandbox.mode} does not work here: ${clip(oneLine(fault), 160)}` };
  }

  function status(): GuardStatus {
    known ??= probe();
    return known;
  }

  function plan(given: Command, { prelude }: { prelude?: string } = {}): GuardPlan {
    const line = readCommand(given);
    const command = line.source;
    const review = reviewCommand(line);
    const current = status();
    const refuse = (reason: string): GuardPlan => ({ mode: current.mode, review, allowed: false, reason });
    if (command.length === 0) return refuse("There is no command to run.");
    if (review.errors.length > 0) return refuse(`The shell text does not parse: ${review.errors[0]}. Nothing was run.`);
    if (review.effect === "person-only") return refuse(`${review.reason} Ask the user to run it.`);
    if (current.mode === "best-effort" && review.effect !== "read-only") {
      return refuse(`${review.reason} ${renderGuard(current)}`);
    }
    try {
      bash ??= installed("bash");
      if (typeof command === "string" && !bash)
        return refuse("Shell text is reviewed as Bash, which is not installed.");
      const setUp = prelude ? `${prelude}\n` : "";
      const inner = typeof command === "string" ? [bash as string, "-c", setUp + command] : command;
      const outer = current.mode === "best-effort" ? [] : sandboxed(sandbox as Sandbox, current.program);
      const argv = [...outer, ...inner];
      // Without it, `git status` rewrites the index.
      const shell = `GIT_OPTIONAL_LOCKS=0 ${argv.map(shellQuote).join(" ")}`;
      return { mode: current.mode, review, allowed: true, argv, env: { GIT_OPTIONAL_LOCKS: "0" }, shell };
    } catch (error) {
      return refuse(`The read-only sandbox could not be set up: ${describeError(error)}`);
    }
  }

  return { status, plan };
}
