import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readIfPresent } from "../files/read.ts";

/** Where a worktree's git data lies. `commonDir` is shared by all worktrees of a repository. */
export interface GitLayout {
  root: string;
  dir: string;
  commonDir: string;
}

function layoutAt(root: string): GitLayout | undefined {
  const entry = join(root, ".git");
  const stats = statSync(entry, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const target = stats.isDirectory() ? entry : /^gitdir: (.+)/.exec(readIfPresent(entry) ?? "")?.[1]?.trim();
  if (!target || !existsSync(resolve(root, target, "HEAD"))) return undefined;
  const dir = resolve(root, target);
  const common = readIfPresent(join(dir, "commondir"))?.trim();
  return { root, dir, commonDir: realpathSync(common ? resolve(dir, common) : dir) };
}

/** Finds the worktree that holds `folder` by reading files, since starting git costs more than most commands. */
export function findGit(folder: string): GitLayout | undefined {
  for (let at = folder; ; at = dirname(at)) {
    const layout = layoutAt(at);
    if (layout || dirname(at) === at) return layout;
  }
}

const ONLY_READING = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
const SPAWNING = {
  // Codex's sandbox refuses the default, a piped stdin.
  stdio: ["ignore", "pipe", "ignore"],
  timeout: 20_000,
  windowsHide: true,
} satisfies SpawnOptions;

/**
 * Runs a git command that only reads, and returns its output, or `undefined` if it failed. The repository's
 * file monitor is not started, and no lock is taken.
 */
export function readGit(cwd: string, args: readonly string[]): string | undefined {
  try {
    return execFileSync("git", [...ONLY_READING, ...args], {
      ...SPAWNING,
      cwd,
      encoding: "utf8",
      maxBuffer: 256 << 20,
    });
  } catch {
    return undefined;
  }
}

/** `readGit` for a caller that has other work to do meanwhile. */
export function readGitAsync(cwd: string, args: readonly string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    // The `timeout` option would keep the process alive for all that time if git is not installed.
    const { timeout, ...options } = SPAWNING;
    const child = spawn("git", [...ONLY_READING, ...args], { ...options, cwd, signal: AbortSignal.timeout(timeout) });
    const chunks: Buffer[] = [];
    child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.on("error", () => resolve(undefined));
    child.on("close", (code) => resolve(code === 0 ? Buffer.concat(chunks).toString() : undefined));
  });
}

/** The checked-out branch; `undefined` outside git or on a detached HEAD. */
export function currentBranch(git: GitLayout | undefined): string | undefined {
  if (!git) return undefined;
  const branch = /^ref: refs\/heads\/(.+)/.exec(readIfPresent(join(git.dir, "HEAD")) ?? "")?.[1]?.trim();
  // A reftable repository keeps a placeholder in HEAD.
  return branch === ".invalid" ? readGit(git.root, ["branch", "--show-current"])?.trim() || undefined : branch;
}

const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** Only git can read references that are kept in a reftable. */
function defaultInReftable(git: GitLayout): string | undefined {
  const names = ["refs/remotes/origin/HEAD", ...USUAL_DEFAULTS.map((name) => `refs/heads/${name}`)];
  const found = readGit(git.root, ["for-each-ref", "--format=%(refname) %(symref)", ...names]) ?? "";
  const named = / refs\/remotes\/origin\/(.+)/.exec(found)?.[1];
  return named ?? USUAL_DEFAULTS.find((name) => found.includes(`refs/heads/${name} `)) ?? currentBranch(git);
}

/** The branch that `origin` calls its default, or else the first of the usual names that exists. */
export function defaultBranch(git: GitLayout | undefined): string | undefined {
  if (!git) return undefined;
  if (existsSync(join(git.commonDir, "reftable"))) return defaultInReftable(git);
  const remote = readIfPresent(join(git.commonDir, "refs/remotes/origin/HEAD")) ?? "";
  const named = /^ref: refs\/remotes\/origin\/(.+)/.exec(remote)?.[1]?.trim();
  if (named) return named;
  const packed = readIfPresent(join(git.commonDir, "packed-refs")) ?? "";
  const exists = (name: string): boolean =>
    existsSync(join(git.commonDir, "refs/heads", name)) || packed.includes(` refs/heads/${name}\n`);
  return USUAL_DEFAULTS.find(exists) ?? currentBranch(git);
}
