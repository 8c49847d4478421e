// Real hosts are large, so they are no dependency of the workspace: whoever needs one fetches it here, once.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);
const CACHE = process.env.TEST_HOSTS_DIR ?? fileURLToPath(new URL("../../../.hosts", import.meta.url));
const LOCKED = fileURLToPath(new URL("../../hosts", import.meta.url));
const STALE_MS = 30_000;

function takeLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const touched = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - touched > STALE_MS) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}

/** A folder of the cache, filled by one process while the others wait. A fill that was cut short starts again. */
async function cached(name: string, fill: (dir: string) => Promise<unknown>): Promise<string> {
  const dir = join(CACHE, name);
  const [ready, lock] = [join(dir, ".ready"), `${dir}.lock`];
  mkdirSync(CACHE, { recursive: true });
  while (!existsSync(ready)) {
    if (!takeLock(lock)) {
      await sleep(200);
      continue;
    }
    const beat = setInterval(() => utimesSync(lock, new Date(), new Date()), 1000);
    try {
      if (existsSync(ready)) break;
      rmSync(dir, { recursive: true, force: true });
      await fill(dir);
      writeFileSync(ready, "");
    } finally {
      clearInterval(beat);
      rmSync(lock, { recursive: true, force: true });
    }
  }
  return dir;
}

/**
 * Installs the host that `test-fixtures/hosts/HOST` locks, with no install scripts, and gives the package's folder.
 * Without the lockfile, the host's own dependencies would be whatever was published last.
 */
export async function installHost(host: "claude" | "codex" | "pi"): Promise<string> {
  const lockfile = readFileSync(join(LOCKED, host, "package-lock.json"), "utf8");
  const [name = ""] = Object.keys(JSON.parse(lockfile).packages[""].dependencies);
  const dir = await cached(`${host}-${createHash("sha256").update(lockfile).digest("hex").slice(0, 12)}`, (cwd) => {
    cpSync(join(LOCKED, host), cwd, { recursive: true });
    const args = ["ci", "--prefix=.", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    return run("npm", args, { cwd, shell: process.platform === "win32" });
  });
  return join(dir, "node_modules", name);
}

/** A Node of at least this version: the running one, or else one from conda-forge if micromamba is on PATH. */
export async function nodeAtLeast(major: number, minor: number): Promise<string | undefined> {
  const [ownMajor = 0, ownMinor = 0] = process.versions.node.split(".").map(Number);
  if (ownMajor > major || (ownMajor === major && ownMinor >= minor)) return process.execPath;
  try {
    const dir = await cached(`node-${major}.${minor}`, (prefix) => {
      const from = ["--override-channels", "--channel=conda-forge", `nodejs>=${major}.${minor},<${major + 1}`];
      return run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...from], {
        env: { ...process.env, MAMBA_ROOT_PREFIX: join(CACHE, "mamba") },
      });
    });
    return join(dir, process.platform === "win32" ? "node.exe" : "bin/node");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === "spawn micromamba") return undefined;
    throw error;
  }
}

/** Says loudly that a host's tests will not run. Under `CI=true` it throws, since a skip there would pass for proof. */
export function skipHost(host: string, reason: string): undefined {
  if (process.env.CI === "true") throw new Error(`The tests against ${host} cannot run: ${reason}`);
  process.stderr.write(`\n${"!".repeat(72)}\nSKIPPED: all tests against ${host}. ${reason}\n${"!".repeat(72)}\n\n`);
  return undefined;
}
