import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Uint8Array>;

/** Writes files below `dir`, making folders as needed. */
export function writeFiles(dir: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** Every file below `dir` by its relative path, as Latin-1 so that no byte is lost. */
export function readTree(dir: string): Record<string, string> {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, "latin1")]));
}

/** A folder that is removed when the current test ends. */
export function scratchDir(files: Files = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "waymark-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(dir, files);
  return dir;
}

/** Runs git in `cwd` and returns what it printed. */
export function git(cwd: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** A git repository on `main` with `files` committed. */
export function scratchRepo(files: Files = {}): string {
  const dir = scratchDir(files);
  git(dir, "init", "--quiet", "--initial-branch=main");
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--allow-empty", "--message=Start");
  return dir;
}

/** Waits until `probe` returns something truthy, and returns it. */
export async function until<T>(probe: () => T | Promise<T>, ms = 90_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await new Promise((done) => setTimeout(done, 20))) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Still waiting after ${ms} ms for: ${probe}`);
}

/** Whether a process is running. One that has ended but has not been reaped is not. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return false;
  }
}
