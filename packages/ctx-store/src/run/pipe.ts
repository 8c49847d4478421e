import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newId } from "@x/core/internal";

/** The two file descriptors of a pipe. The reading one does not block. */
export interface Pipe {
  read: number;
  write: number;
}

/** Hands out pipes; `undefined` where none can be made. */
export interface PipeSource {
  take(): Pipe | undefined;
  close(): void;
}

function makePipes(dir: string, count: number): Pipe[] {
  const paths = Array.from({ length: count }, () => join(dir, `waymark-${newId("", 12)}.pipe`));
  try {
    if (spawnSync("mkfifo", ["-m", "600", ...paths], { stdio: "ignore" }).status !== 0) return [];
    return paths.map((path) => ({
      read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      write: openSync(path, constants.O_WRONLY),
    }));
  } finally {
    for (const path of paths) rmSync(path, { force: true });
  }
}

/**
 * Real pipes, where Node's own are socket pairs. On a socket, a Node child's output is lost inside Codex's sandbox and
 * `> /dev/stderr` fails; and one pipe for both streams keeps their order. They are made several at a time once a
 * second is wanted, since that takes a process.
 */
export function createPipeSource(otherDirs: () => string[]): PipeSource {
  let spare: Pipe[] = [];
  let batch = 1;
  return {
    take() {
      if (process.platform === "win32") return undefined;
      if (spare.length === 0) {
        for (const dir of [tmpdir(), ...otherDirs()]) {
          try {
            if (spare.length === 0) spare = makePipes(dir, batch);
          } catch {
            // The next folder may do.
          }
        }
        batch = Math.min(32, batch * 4);
      }
      return spare.pop();
    },
    close() {
      for (const { read, write } of spare.splice(0)) {
        closeSync(read);
        closeSync(write);
      }
    },
  };
}
