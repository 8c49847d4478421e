// Preloaded into Node programs inside Codex's sandbox. That forbids asking what kind of socket a descriptor is, so a
// Node child whose output is a socket, as under `node --test`, takes it for nothing and throws all its output away.
import { fstatSync, writeSync } from "node:fs";

function writeAll(fd: number, chunk: Buffer): void {
  for (let at = 0; at < chunk.length; ) {
    try {
      at += writeSync(fd, chunk, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function replaceStream(fd: number, name: "stdout" | "stderr"): void {
  if (!fstatSync(fd).isSocket()) return;
  const stream = process[name];
  // A working stream has a handle, and a worker thread's has no descriptor.
  if ("_handle" in stream || stream.fd !== fd) return;
  stream._write = (chunk: Buffer, _encoding: string, done: () => void): void => {
    writeAll(fd, chunk);
    done();
  };
}

replaceStream(1, "stdout");
replaceStream(2, "stderr");
