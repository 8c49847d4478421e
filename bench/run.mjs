// What running a command through Waymark costs: start-up, a warm call, and throughput with memory.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCaptures } from "@x/ctx-store";
import { BIN, compare, node, nodeWithPeak, report, scratch, startEnvironments } from "./measure.mjs";

const [cwd, home] = [scratch(), scratch()];
execFileSync("git", ["init", "--quiet"], { cwd });
for (let file = 0; file < 5; file++) writeFileSync(join(cwd, `dirty-${file}.txt`), "text\n".repeat(500));
const options = { cwd, env: { ...process.env, WAYMARK_HOME: home } };

const starts = [];
for (const [environment, env] of startEnvironments(options.env)) {
  const { bare, run } = await compare(
    { bare: () => node(["-e", "0"], { cwd, env }), run: () => node([BIN, "run", "--", "true"], { cwd, env }) },
    { runs: 41 },
  );
  starts.push({ environment, "node -e 0, ms": bare, "waymark run -- true, ms": run, ratio: run / bare });
}
report("Whole process", starts);

// Means of ten calls, so that work done only now and then is counted too.
const store = openCaptures({ cwd, home });
const tenTimes = (job) => async () => {
  for (let call = 0; call < 10; call++) await job();
};
const warm = await compare({
  bare: tenTimes(() => once(spawn("echo", ["hello"], { cwd, stdio: ["ignore", "pipe", "pipe"] }), "close")),
  run: tenTimes(() => store.run({ command: ["echo", "hello"] })),
  check: tenTimes(() => store.run({ command: ["echo", "hello"], check: true })),
});
report("A short command through the warm library", [
  {
    "bare spawn, ms": warm.bare / 10,
    "added, ms": (warm.run - warm.bare) / 10,
    "snapshot, ms more": (warm.check - warm.run) / 10,
  },
]);

const logBlock = (block) =>
  Array.from({ length: 10_000 }, (_, at) => {
    const id = Math.imul(block * 10_000 + at, 2654435761) >>> 0;
    return `2026-03-01T12:${String(at % 60).padStart(2, "0")}:07.${id % 1000}Z INFO worker-${at % 16} handled request ${id.toString(16)} for /api/items/${id % 9973} in ${id % 97} ms\n`;
  }).join("");
const job = join(home, "job.sh");
writeFileSync(job, 'cat "$1"; exit "$2"');
const rows = [];
for (const [input, megabytes, blockOf, status = 1] of [
  ["log", 50, logBlock],
  ["log", 200, logBlock],
  ["log, passing", 200, logBlock, 0],
  ["log", 400, logBlock],
  ["one line", 50, (block) => logBlock(block).replaceAll("\n", " ")],
]) {
  const file = join(home, "input.log");
  let bytes = 0;
  for (let block = 0; bytes < megabytes << 20; block++) {
    const text = blockOf(block);
    appendFileSync(file, text);
    bytes += text.length;
  }
  const bare = nodeWithPeak(
    ["-e", 'require("child_process").spawn("cat", [process.argv[1]]).stdout.resume()', file],
    options,
  );
  const { ms, peakMb } = nodeWithPeak([BIN, "run", "--", "sh", job, file, String(status)], { ...options, status });
  rows.push({
    input,
    MB: megabytes,
    "MB/s": bytes / 2 ** 20 / (ms / 1000),
    "peak MB": peakMb,
    "Node discarding it, MB/s": bytes / 2 ** 20 / (bare.ms / 1000),
  });
  rmSync(file);
}
report("A command's long output, whole process", rows);
