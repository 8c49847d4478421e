// What the benchmarks share: timing, a scratch home, and the table they print.
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/bin/waymark.cjs", import.meta.url));

export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * q)];
export const median = (values) => quantile(values, 0.5);

const folders = [];
process.on("exit", () => {
  for (const dir of folders) rmSync(dir, { recursive: true, force: true });
});

/** A folder that is removed when the benchmark ends. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "waymark-bench-")));
  folders.push(dir);
  return dir;
}

/** Median milliseconds of each job. Jobs take turns, so a change in load falls on all alike. */
export async function compare(jobs, { runs = 21, warmUp = 2 } = {}) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = -warmUp; round < runs; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now();
      await job();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Runs Node to its end and throws unless it exits with `status`. */
export function node(args, { status = 0, ...options } = {}) {
  const result = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (result.status !== status) throw new Error(`node ${args.join(" ")} exited ${result.status}\n${result.stderr}`);
  return result;
}

/** Runs Node and reports its wall time and peak resident memory. */
export function nodeWithPeak(args, options) {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error("\\npeak",process.resourceUsage().maxRSS))';
  const start = performance.now();
  const result = node(["--import", probe, ...args], options);
  const peaks = [...result.stderr.matchAll(/^peak (\d+)$/gm)].map((match) => Number(match[1]));
  return { ...result, ms: performance.now() - start, peakMb: Math.max(...peaks) / 1024 };
}

/** Prints rows as a Markdown table, under the machine that produced them. */
export function report(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) => (typeof value === "number" ? String(Number(value.toFixed(2))) : (value ?? ""));
  console.log(
    `\n${title} (Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}, ${process.platform})\n`,
  );
  console.log(`| ${columns.join(" | ")} |\n|${"---|".repeat(columns.length)}`);
  for (const row of rows) console.log(`| ${columns.map((column) => cell(row[column])).join(" | ")} |`);
}

/**
 * The environments to time a cold start in. NODE_EXTRA_CA_CERTS slows every start of Node, which flatters a ratio to
 * `node -e 0`, so where it is set the start is also timed without it.
 */
export function startEnvironments(env) {
  const { NODE_EXTRA_CA_CERTS, ...plain } = env;
  return [["plain", plain], ...(NODE_EXTRA_CA_CERTS ? [["NODE_EXTRA_CA_CERTS", env]] : [])];
}

/** How many items pass a test, as text for a report. */
export async function share(items, test) {
  let count = 0;
  for (const item of items) if (await test(item)) count++;
  return `${count} of ${items.length} (${Math.round((100 * count) / items.length)}%)`;
}
