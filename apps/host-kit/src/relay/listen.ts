// The server's side of the relay. `script.ts` describes the exchange.
import { execFileSync } from "node:child_process";
import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeSync,
} from "node:fs";
import { Socket } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describeError, makePrivateDir } from "@x/core/internal";
import { ANSWER, MACHINE_NAME, SERVERS, WAKE } from "./script.ts";

export interface Listener {
  close(): Promise<void>;
}

const { O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_RDWR, O_WRONLY } = constants;
const LAST_WAKE_MS = 10_000;

/** With no writer left, reading a pipe gives its end. With one, it throws, as it would have to wait. */
function isAbandoned(server: string): boolean {
  try {
    const pipe = openSync(join(server, "alive"), O_RDONLY | O_NONBLOCK);
    try {
      return readSync(pipe, Buffer.alloc(1)) === 0;
    } finally {
      closeSync(pipe);
    }
  } catch {
    return false;
  }
}

/** A shell misses a signal that comes just as it begins to wait, so this goes on until the hook has ended. */
function wake(pid: number, pause = 10): void {
  try {
    process.kill(pid, `SIG${WAKE}`);
    if (pause < LAST_WAKE_MS) setTimeout(wake, pause, pid, pause * 4).unref();
  } catch {
    // It has ended.
  }
}

/** Opens a file and takes its name away, so that no event or answer is left behind. */
function take(file: string, flags: number): number {
  const fd = openSync(file, flags | O_NOFOLLOW);
  rmSync(file);
  return fd;
}

async function answerTo(input: string, answer: (input: string) => Promise<string>): Promise<string> {
  try {
    const reply = await answer(input);
    return `${reply ? ANSWER.reply : ANSWER.silent}\n${reply}`;
  } catch (error) {
    return `${ANSWER.failure}\nwaymark: ${describeError(error)}\n`;
  }
}

async function serveCall(server: string, pid: number, answer: (input: string) => Promise<string>): Promise<void> {
  const opened: number[] = [];
  try {
    opened.push(take(join(server, `${pid}.answer`), O_WRONLY));
    opened.push(take(join(server, `${pid}.event`), O_RDONLY));
    const [output, input] = opened as [number, number];
    const bytes = Buffer.from(await answerTo(readFileSync(input, "utf8"), answer));
    // The first line goes last, so that a full disk leaves no answer and not half of one.
    const head = bytes.indexOf("\n") + 1;
    const rest = bytes.length - head;
    if (writeSync(output, bytes, head, rest, head) === rest) writeSync(output, bytes, 0, head, 0);
  } catch {
    // A hook that wakes to no answer starts a process of its own.
  }
  for (const fd of opened) closeSync(fd);
  if (opened.length > 0) wake(pid);
}

/** Answers the hooks of the host that started this process. Throws if `data` cannot hold named pipes. */
export function listen(data: string, answer: (input: string) => Promise<string>): Listener {
  const servers = join(data, SERVERS);
  makePrivateDir(servers);
  const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  const machine = existsSync(MACHINE_NAME) ? hostname() : "";
  const others = readdirSync(servers).filter((name) => name.startsWith(`${machine}-`));
  for (const other of others.map((name) => join(servers, name)).filter(isAbandoned)) remove(other);

  // Under its real name, the folder would look abandoned until its pipes are open.
  const name = `${machine}-${process.ppid}-${process.pid}`;
  const draft = join(servers, `.${name}`);
  const server = join(servers, name);
  remove(draft);
  makePrivateDir(draft);
  execFileSync("mkfifo", ["-m", "600", "alive", "calls"], { cwd: draft, stdio: "ignore" });
  const alive = openSync(join(draft, "alive"), O_RDWR);
  const calls = new Socket({ fd: openSync(join(draft, "calls"), O_RDWR | O_NONBLOCK), writable: false });
  renameSync(draft, server);

  const underWay = new Set<Promise<void>>();
  createInterface({ input: calls }).on("line", (line) => {
    if (!/^[1-9]\d*$/.test(line)) return;
    const call: Promise<void> = serveCall(server, Number(line), answer).finally(() => underWay.delete(call));
    underWay.add(call);
  });
  return {
    async close() {
      calls.destroy();
      await Promise.all(underWay);
      closeSync(alive);
      remove(server);
    },
  };
}
