import { spawn } from "node:child_process";
import { closeSync, readSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { errorCode } from "@x/core/internal";

const QUIET_MS = 150;
const LONGEST_MS = 1000;

/** Call it once the command has exited. It resolves when the output is in, with whether something still holds the pipe. */
export type FinishReading = () => Promise<boolean>;

/** Passes a stream's data on, and after the command's exit waits only briefly for processes that it left behind. */
export function readStream(stream: Readable, onData: (chunk: Buffer) => boolean, fd?: number): FinishReading {
  let lastOutput = 0;
  const deliver = (chunk: Buffer): void => {
    lastOutput = Date.now();
    if (!onData(chunk)) stream.destroy();
  };
  stream.on("data", deliver);
  stream.on("error", () => stream.destroy());

  /** Whether every writer has gone. Asking the pipe is quicker than an event, and macOS sends none for a named pipe. */
  function ended(): boolean {
    for (let reads = 0; fd !== undefined && !stream.destroyed && reads < 64; reads++) {
      try {
        const chunk = Buffer.allocUnsafe(1 << 16);
        const count = readSync(fd, chunk);
        if (count === 0) return true;
        deliver(chunk.subarray(0, count));
      } catch (error) {
        return errorCode(error) !== "EAGAIN";
      }
    }
    return stream.destroyed || stream.readableEnded;
  }

  return async () => {
    const exited = Date.now();
    let held = false;
    while (!held && !ended()) {
      held = Date.now() - Math.max(lastOutput, exited) > QUIET_MS || Date.now() - exited > LONGEST_MS;
      if (!held) await new Promise((resolve) => setTimeout(resolve, 5));
    }
    // A server started with `&` would die of a broken pipe at its next line, so something goes on reading.
    if (held && fd !== undefined) {
      spawn("cat", [], { stdio: [fd, "ignore", "ignore"], detached: true, cwd: "/" })
        .on("error", () => undefined)
        .unref();
    }
    stream.destroy();
    return held;
  };
}

/** `readStream` for the reading end of a pipe. */
export function readPipe(fd: number, onData: (chunk: Buffer) => boolean): FinishReading {
  try {
    return readStream(new Socket({ fd, readable: true, writable: false }), onData, fd);
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}
