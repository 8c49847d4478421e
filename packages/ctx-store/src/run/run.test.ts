import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, until, writeFiles } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { node, posix, scratchStore } from "../../test/scratch-store.ts";
import { processTree } from "./tree.ts";

it("keeps a run with its command, folder, intent, time and status", async () => {
  const { store, cwd } = scratchStore();
  const { id, text } = await store.run({ command: node("console.log('hi'); process.exitCode = 3"), intent: "greet" });
  expect(text).toBe("hi\n");
  expect(await store.get(id)).toMatchObject({
    cwd,
    intent: "greet",
    exitCode: 3,
    verdict: "fail",
    endedAt: expect.any(String),
  });
});

it("snapshots the tree for checks, failures and reruns of a failure, and for nothing else", async () => {
  const { store, cwd } = scratchStore();
  const command = node("process.exitCode = fs.existsSync('fix') ? 0 : 1");
  const snapshotOf = async (request) => (await store.run(request)).capture.snapshot;
  expect(await snapshotOf({ command: node("") })).toBeUndefined();
  expect(await snapshotOf({ command: node(""), check: true })).toMatchObject({
    head: expect.stringMatching(/^[0-9a-f]{40}$/),
  });
  expect((await snapshotOf({ command })).dirty).toEqual({});
  writeFiles(cwd, { fix: "" });
  expect((await snapshotOf({ command })).dirty).toEqual({ fix: "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" });
});

it("leaves a command alone when turned off or told to", async () => {
  for (const options of [{ env: { ...process.env, WAYMARK: "off" } }, { passthrough: ["repeat"] }]) {
    const { store } = scratchStore(options);
    expect(await store.run({ command: node("console.log('a\\n'.repeat(9000))") })).toMatchObject({
      id: null,
      text: `${"a\n".repeat(9000)}\n`,
      notes: [],
    });
  }
});

it("runs a batch in order with bounded concurrency, through an integrator's executor", async () => {
  let [active, most] = [0, 0];
  const executor = async ({ argv, onOutput }) => {
    most = Math.max(most, ++active);
    await new Promise((resolve) => setTimeout(resolve, 50 - argv[1] * 5));
    active--;
    onOutput(Buffer.from(argv[1]), 1);
    return { exitCode: 0 };
  };
  const { store } = scratchStore({ executor });
  const results = await store.runBatch(
    [..."01234"].map((n) => ({ command: ["job", n] })),
    { concurrency: 2 },
  );
  expect(results.map(({ text }) => text).join("")).toBe("01234");
  expect(most).toBe(2);
});

describe.runIf(posix)("processes", () => {
  it("keeps the order of stdout and stderr, also through /dev/stderr", async () => {
    const { text } = await scratchStore().store.run({ command: "echo 1; echo 2 >&2; echo 3 > /dev/stderr; echo 4" });
    expect(text).toBe("1\n2\n3\n4\n");
  });

  it("exits as a shell would", async () => {
    const { store } = scratchStore({}, { "plain.txt": "" });
    const codes = await store.runBatch(
      [["no-such-program"], ["./plain.txt"], "kill -KILL $$"].map((command) => ({ command })),
    );
    expect(codes.map(({ exitCode }) => exitCode)).toEqual([127, 126, 137]);
  });

  it("ends the whole tree at a time-out, orphans and stubborn children too, and keeps the output", async () => {
    const { store, cwd } = scratchStore();
    const escaped = `${process.execPath} -e "const c = child_process.spawn('sleep', ['60'], {detached: true, stdio: 'ignore'}); c.unref(); console.log(c.pid)"`;
    const command = `(sleep 60 & echo $!); ${escaped}; (trap '' TERM; sleep 60) & echo $!; touch ready; wait`;
    const stop = new AbortController();
    const running = store.run({ command, signal: stop.signal });
    await until(() => existsSync(join(cwd, "ready")));
    stop.abort();
    const pids = (await running).text.match(/^\d+$/gm).map(Number);
    expect(pids).toHaveLength(3);
    await until(() => !pids.some(isAlive), 2000);
    expect(await store.run({ command: "echo partial; sleep 60", timeoutSeconds: 0.5 })).toMatchObject({
      exitCode: 124,
      text: "partial\n",
    });
  });

  it("signals the command even where processes cannot be listed", async () => {
    const child = spawn("sleep", ["60"]);
    processTree(child.pid, "mark", () => []).signal("SIGTERM");
    expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
  });

  it("is not held up by a background process, and does not break its pipe", async () => {
    const { store, cwd } = scratchStore();
    const { text, notes } = await store.run({
      command: "(until [ -e go ]; do sleep 0.05; done; echo late; echo alive > alive) & echo done",
    });
    expect([text, notes.length]).toEqual(["done\n", 1]);
    writeFiles(cwd, { go: "" });
    await until(() => existsSync(join(cwd, "alive")));
  });

  it("watches a background run for a pattern, silence and a deadline, then cancels it", async () => {
    const { store, cwd } = scratchStore();
    const { id } = await store.start({
      command: "echo $$ > pid; echo booting; sleep 0.3; echo listening on 80; sleep 60",
    });
    expect(await store.watch(id, { until: "listening" })).toMatchObject({
      reason: "pattern",
      text: expect.stringMatching(/^RUNNING[\s\S]*2: listening/),
    });
    expect((await store.watch(id, { silenceSeconds: 0.2 })).reason).toBe("silence");
    expect((await store.watch(id, { timeoutSeconds: 0.1 })).reason).toBe("deadline");
    expect((await store.recap()).running).toHaveLength(1);
    expect(await store.cancel(id)).toMatchObject({ state: "cancelled", lines: 2 });
    expect(isAlive(Number(readFileSync(join(cwd, "pid"))))).toBe(false);
  });

  it("gives a background run's status once it ends", async () => {
    const { store } = scratchStore();
    const { id } = await store.start({ command: "echo bye; exit 4" });
    expect(await store.watch(id)).toMatchObject({ reason: "exit", exitCode: 4, text: "bye\n", notes: ["FAIL exit 4"] });
  });
});
