import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { openTranscript } from "@x/sessions";
import { BIN, scratchDir, scratchProject } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { at, pi, said, tool, user } from "../../../../packages/sessions/test/transcripts.ts";

const source = (name) =>
  Array.from({ length: 300 }, (_, n) => `export const ${name}Value${n % 9} = compute(${n % 9});`).join("\n");
const reply = (usage, second) => ({
  timestamp: at(second),
  type: "message",
  message: { ...said("Fine.").message, usage },
});

/** Reads six files, is left for an hour, and then goes on for a while. */
function transcript(cwd) {
  const reads = ["a", "b", "c", "d", "e", "f"].flatMap((name) => tool("read", { path: name }, source(name)));
  const warm = { input: 10, cacheRead: 19_000, cacheWrite: 0, output: 2 };
  const later = Array.from({ length: 20 }, (_, n) => [
    { ...user("More."), timestamp: at(3700 + n) },
    reply(n ? warm : { ...warm, cacheRead: 0, cacheWrite: 19_000 }, 3700 + n),
  ]);
  return pi({ cwd }, [user("Read <b>these</b>."), ...reads, reply(warm, 20), ...later]);
}

it("replays the hosts' transcripts, shows a loss as a loss, and writes nothing", () => {
  const { waymark, json, home, dir } = scratchProject();
  const agentDir = scratchDir({
    "sessions/p/long.jsonl": transcript(dir),
    "sessions/p/short.jsonl": pi({ id: "short" }, [user("Hi."), said("Hello.")]),
    "sessions/p/other.jsonl": "{}\n",
  });
  const env = { PI_CODING_AGENT_DIR: agentDir };
  const { items, all, cold, problems } = json(["replay"], { env });
  const cost = (id) => items.filter((item) => item.id === id).map((item) => item.with.cost / item.without.cost)[0];
  expect([cost("pi-1") < 0.7, cost("short") > 1, all.dearer, cold.requests]).toEqual([true, true, 1, 1]);
  expect(problems).toEqual([expect.stringContaining("other.jsonl")]);
  expect(waymark(["replay"], { env }).stdout).toMatch(/1 of them would have cost more[\s\S]*% {2}Files that were read/);

  const page = waymark(["replay", join(agentDir, "sessions/p/long.jsonl"), "--html"]).stdout;
  expect(page.match(/<polyline/g)).toHaveLength(2);
  expect(page).toContain("Read &lt;b&gt;these");
  expect(existsSync(home) ? readdirSync(home).filter((name) => name !== "cache") : []).toEqual([]);
  expect(waymark(["replay", join(agentDir, "sessions/p/other.jsonl")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is not a"),
  });
});

it("prices requests and cache misses in stats from the host's own usage", () => {
  const { json, dir } = scratchProject();
  const env = { PI_CODING_AGENT_DIR: scratchDir({ "sessions/p/long.jsonl": transcript(dir) }) };
  const { usage } = json(["stats"], { env });
  expect(usage).toMatchObject({ requests: 21, tokens: { cacheWrite: 19_000 }, cacheMisses: { requests: 1 } });
  expect(usage.cost).toBeCloseTo(21 * 20 + 20 * 1900 + 19_000 * 1.25);
});

/** Conversations of about a megabyte. Each odd one is a fork that repeats the requests of the one before it. */
function longHistory(cwd, count) {
  const entries = [
    user("Read it."),
    tool("read", { path: "a" }, "x".repeat(1e6)),
    reply({ input: 500, output: 7 }, 20),
  ];
  const files = Array.from({ length: count }, (_, n) => {
    const parentSession = n % 2 ? `/sessions/p/2026_c${n - 1}.jsonl` : undefined;
    const own = n % 2 ? [user("More."), reply({ input: 30, output: 1 }, 40)] : [];
    return [`sessions/p/2026_c${n}.jsonl`, pi({ cwd, id: `c${n}`, parentSession }, [...entries, ...own])];
  });
  return scratchDir(Object.fromEntries(files));
}

it("counts each request once in a history that is long enough for threads to help", () => {
  const { json, dir } = scratchProject();
  const env = { PI_CODING_AGENT_DIR: longHistory(dir, 120) };
  const { spending } = json(["stats"], { env });
  expect(spending.total).toMatchObject({ requests: 120, tokens: { input: 60 * 530, output: 60 * 8 } });
  expect(json(["stats"], { env }).spending).toEqual(spending);
});

it("has a thread that caches the transcripts which the bill has not reached", async () => {
  const home = scratchDir();
  const folder = join(longHistory(home, 4), "sessions/p");
  const transcripts = readdirSync(folder).map((name) => openTranscript(join(folder, name)).info);
  const workerData = { transcripts, home, terms: "", since: 0, places: Int32Array.of(1, 4) };
  await once(new Worker(join(BIN, "../stats-thread.cjs"), { workerData }), "exit");
  const [cache] = readdirSync(join(home, "cache"));
  expect(readdirSync(join(home, "cache", cache))).toHaveLength(2);
});
