// A PostgreSQL of a test's own, in a scratch folder and on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface Postgres {
  url: string;
  /** Kills every process of it at once, as a crash would. */
  kill(): Promise<void>;
  start(): Promise<void>;
  close(): Promise<void>;
}

const DEBIAN = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs. If there is none it says so, and the caller skips. */
export function findPostgres(): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const found = [...debian, ...(process.env.PATH ?? "").split(delimiter)].find((dir) =>
    existsSync(join(dir, "initdb")),
  );
  if (!found)
    process.stderr.write("\nSKIPPED: the PostgreSQL tests, since initdb was not found. Install postgresql.\n\n");
  return found;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** With `primary`, the URL of another, it starts as that one's streaming standby. */
export async function startPostgres(bin: string, primary?: string): Promise<Postgres> {
  const dir = mkdtempSync(join(tmpdir(), "waymark-postgres-"));
  // It refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (nobody) chownSync(dir, nobody.uid, nobody.gid);
  const how = { ...nobody, cwd: dir, env: {} };
  const asStandby = ["-D", dir, "-d", primary ?? "", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"];
  if (primary) execFileSync(join(bin, "pg_basebackup"), asStandby, how);
  else execFileSync(join(bin, "initdb"), ["-D", dir, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"], how);
  const port = String(await freePort());
  let server: ReturnType<typeof spawn> | undefined;

  function isReady(): boolean {
    try {
      execFileSync(join(bin, "pg_isready"), ["-q", "-h", "127.0.0.1", "-p", port], how);
      return true;
    } catch {
      return false;
    }
  }

  async function start(): Promise<void> {
    server = spawn(join(bin, "postgres"), ["-D", dir, "-p", port, "-h", "127.0.0.1", "-k", ""], {
      ...how,
      stdio: "ignore",
    });
    while (!isReady()) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL ended with ${server.exitCode} as it started.`);
      await sleep(50);
    }
  }

  async function kill(): Promise<void> {
    // This is PostgreSQL's immediate shutdown: nothing is flushed, and the next start recovers from its log.
    if (server?.exitCode === null && server.kill("SIGQUIT")) await once(server, "exit");
  }

  async function close(): Promise<void> {
    await kill();
    rmSync(dir, { recursive: true, force: true });
  }

  await start();
  return { url: `postgres://test@127.0.0.1:${port}/postgres`, kill, start, close };
}
