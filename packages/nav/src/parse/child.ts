import { type ChildProcess, spawn } from "node:child_process";
import { type ErrorCode, WaymarkError } from "@x/core";
import { assetPath } from "../assets.ts";
import { ToolFault } from "../faults.ts";
import type { Structure } from "../item.ts";
import type { SyntaxReader } from "./reader.ts";

const SILENCE_MS = 30_000;
const IDLE_MS = 300_000;

/** What the child sends back. */
export type Answer =
  | { id: number; structure: Structure }
  | { id: number; error: { code: ErrorCode; message: string; hint: string | undefined } };

/** Parses in a child process, which starts on demand, ends when idle, and never keeps the host alive. */
export function readInChild(assets?: string): SyntaxReader {
  const waiting = new Map<number, { resolve(structure: Structure): void; reject(error: Error): void }>();
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let lastId = 0;

  function stop(why: string): void {
    clearTimeout(timer);
    child?.kill("SIGKILL");
    child = undefined;
    const hint = 'Try again. Where child processes cannot run, pass `parse: "in-process"`.';
    for (const { reject } of waiting.values()) reject(new ToolFault("unavailable", `The parser ${why}.`, { hint }));
    waiting.clear();
  }

  /** While answers are due, the timer is what keeps the host running. */
  function watch(): void {
    clearTimeout(timer);
    timer = setTimeout(() => stop("did not answer"), waiting.size > 0 ? SILENCE_MS : IDLE_MS);
    if (waiting.size === 0) timer.unref();
  }

  function start(): ChildProcess {
    const started = spawn(process.execPath, [assetPath("parser.mjs", assets)], {
      cwd: assetPath("", assets),
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
      windowsHide: true,
    });
    started.on("error", (error) => child === started && stop(`could not run: ${error.message}`));
    started.on("exit", (code, signal) => child === started && stop(`ended (${signal ?? code})`));
    started.on("message", (answer: Answer) => {
      const caller = waiting.get(answer.id);
      waiting.delete(answer.id);
      watch();
      if ("structure" in answer) return caller?.resolve(answer.structure);
      const { code, message, hint } = answer.error;
      caller?.reject(new (code === "unavailable" ? ToolFault : WaymarkError)(code, message, hint ? { hint } : {}));
    });
    started.unref();
    started.channel?.unref();
    return started;
  }

  return {
    read: (request) =>
      new Promise((resolve, reject) => {
        child ??= start();
        waiting.set(++lastId, { resolve, reject });
        watch();
        child.send({ id: lastId, request });
      }),
    async close(): Promise<void> {
      const ending = child;
      ending?.ref();
      const ended = ending?.pid && new Promise((done) => ending.once("exit", done));
      stop("was closed");
      await ended;
    },
  };
}
