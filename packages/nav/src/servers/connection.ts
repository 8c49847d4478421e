import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { sandboxOf } from "@x/core/hosts";
import { clip, type Env, oneLine, WaymarkError } from "@x/core/internal";
import {
  createMessageConnection,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-jsonrpc/node";
import type { ServerPlan } from "./known.ts";

/** A running server. Nothing in it keeps the host alive except a call to `within`. */
export interface Connection {
  rpc: MessageConnection;
  readonly alive: boolean;
  /** Waits for `work`, and throws if the server ends or `deadline` passes first. */
  within<T>(deadline: number, work: () => Promise<T>): Promise<T>;
  /** Ends the server and whatever it started. */
  close(): Promise<void>;
}

/** Starts a server in its own process group. */
export async function connect({ name, command }: ServerPlan, cwd: string, env: Env): Promise<Connection> {
  const windows = process.platform === "win32";
  const piped = !windows && sandboxOf(env)?.breaksSocketStreams;
  const [program = "", ...args] = piped
    ? ["/bin/sh", "-c", 'cat | { "$@"; kill 0; } 2>/dev/null | cat', "sh", ...command]
    : command;
  const start = windows ? ((await import("cross-spawn")).default as typeof spawn) : spawn;
  const child = start(program, args, {
    cwd,
    env: { PYTHONDONTWRITEBYTECODE: "1", ...env },
    stdio: "pipe",
    detached: !windows,
    windowsHide: true,
  });
  let complaints = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    complaints = (complaints + chunk).slice(-400);
  });
  child.stdin.on("error", () => undefined);
  child.unref();
  for (const stream of [child.stdin, child.stdout, child.stderr]) (stream as unknown as Socket).unref();

  function kill(): void {
    if (child.pid === undefined) return;
    try {
      if (windows)
        spawn("taskkill", ["/pid", String(child.pid), "/T", "/F"], { stdio: "ignore" }).on("error", () => child.kill());
      else process.kill(-child.pid, "SIGKILL");
    } catch {
      // The whole group has already ended.
    }
  }

  let alive = true;
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`could not start: ${error.message}`));
    child.on("exit", (code, signal) => resolve(`ended (${signal ?? `exit ${code}`})`));
  }).then((why) => {
    alive = false;
    if (!windows) kill();
    return why;
  });
  const writer = new StreamMessageWriter(child.stdin);
  const write = writer.write.bind(writer);
  // A failed write means that the server has ended, which `within` reports. Left to reject, it would go unhandled.
  writer.write = (message) => write(message).catch(() => undefined);
  const reader = new StreamMessageReader(child.stdout);
  reader.partialMessageTimeout = 0;
  const rpc = createMessageConnection(reader, writer);

  async function within<T>(deadline: number, work: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new WaymarkError("timeout", `${name} did not answer in time`)),
        deadline - performance.now(),
      );
    });
    const died = ended.then((why): never => {
      throw new WaymarkError(
        "unavailable",
        `${name} ${why}${complaints.trim() && `: ${clip(oneLine(complaints), 200)}`}`,
      );
    });
    // A closed stream throws before the exit is seen, and the exit says more.
    const done = (async () => work())().catch((error: Error) =>
      /^Connection is (closed|disposed)/.test(error.message) ? died : Promise.reject(error),
    );
    try {
      return await Promise.race([done, late, died]);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    rpc,
    within,
    get alive(): boolean {
      return alive;
    },
    async close(): Promise<void> {
      if (alive) {
        await within(performance.now() + 300, async () => {
          await rpc.sendRequest("shutdown");
          await rpc.sendNotification("exit");
          await ended;
        }).catch(() => undefined);
      }
      child.ref();
      if (alive) kill();
      await ended;
      rpc.dispose();
    },
  };
}
