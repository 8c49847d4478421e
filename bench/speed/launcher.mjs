// Starting a program takes longer the more memory its parent has, so timed programs are started by a small process.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);

if (process.argv[1] === SELF) {
  process.on("message", ({ lines, options }) => {
    const start = performance.now();
    const results = lines.map(([program, ...args]) => spawnSync(program, args, { ...options, maxBuffer: 1 << 30 }));
    const launchedMs = performance.now() - start;
    const failed = results.find(({ status }) => status !== 0);
    process.send({ launchedMs, fault: failed && `It exited with ${failed.status}: ${failed.stderr}${failed.stdout}` });
  });
}

/** `launch` runs command lines in turn, and gives the time that they took as `launchedMs`. */
export function startLauncher(options) {
  const child = fork(SELF);
  return {
    async launch(...lines) {
      child.send({ lines, options });
      const [{ launchedMs, fault }] = await once(child, "message");
      if (fault) throw new Error(fault.slice(0, 500));
      return { launchedMs };
    },
    close: () => child.disconnect(),
  };
}
