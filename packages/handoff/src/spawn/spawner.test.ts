import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createSpawner, openNotebook, renderChildResults } from "../index.ts";

const tasks = (...labels) => labels.map((label) => ({ label, prompt: `Do ${label}` }));
const never = () => new Promise<never>(() => {});

test("a child gets the notebook and the read-only state, and its result is bounded", async () => {
  const notebook = openNotebook();
  notebook.write("plan", "look at auth");
  const runChild = async (child) => {
    child.notebook.write("seen", `${child.readOnly} ${child.prompt}`);
    return { text: "line\n".repeat(999), usage: { input: 7, output: 2 } };
  };
  const results = await createSpawner({ notebook, runChild, readOnly: () => true, resultBytes: 200 }).spawn(tasks("a"));
  expect(notebook.read("seen").text).toMatch(/^true .*plan \(12 B\): look at auth.*Do a$/s);
  expect(results[0]).toMatchObject({ status: "done", truncated: true });
  expect(results[0]?.text.length).toBeLessThanOrEqual(200);
  expect(renderChildResults(results)).toContain('child="a" status="done" tokens="7 in, 2 out"');
});

test("the limit holds across calls, and results keep their order", async () => {
  let running = 0;
  let peak = 0;
  const runChild = async ({ label }) => {
    peak = Math.max(peak, ++running);
    await sleep(label === "a" ? 20 : 2);
    running--;
    return { text: label };
  };
  const { spawn } = createSpawner({ notebook: openNotebook(), runChild, maxChildren: 2 });
  const results = await Promise.all([spawn(tasks("a", "b", "c")), spawn(tasks("d", "e"))]);
  expect(results.flat().map(({ text }) => text)).toEqual([..."abcde"]);
  expect(peak).toBe(2);
});

test("a failure or a time-out costs no sibling its result, and usage so far is kept", async () => {
  let stopped = false;
  const runChild = ({ label, signal, report }) => {
    if (label === "throws") throw new Error("HTTP 500");
    if (label === "fine") return Promise.resolve({ text: "ok" });
    report({ usage: { input: 5, output: 1 } });
    signal.addEventListener("abort", () => {
      stopped = true;
    });
    return never();
  };
  const spawner = createSpawner({ notebook: openNotebook(), runChild, timeoutMs: 20, maxChildren: 1 });
  expect(await spawner.spawn(tasks("throws", "hangs", "fine"))).toMatchObject([
    { status: "failed", text: "HTTP 500" },
    { status: "timeout", usage: { input: 5 } },
    { status: "done", text: "ok" },
  ]);
  expect(stopped).toBe(true);
});

test("abort stops running children and starts no waiting one", async () => {
  const control = new AbortController();
  const started: string[] = [];
  const runChild = async ({ label }) => {
    started.push(label);
    if (label === "a") return { text: "ok" };
    setImmediate(() => control.abort());
    return never();
  };
  const spawner = createSpawner({ notebook: openNotebook(), runChild, maxChildren: 1 });
  const results = await spawner.spawn(tasks("a", "b", "c"), { signal: control.signal });
  expect(results.map(({ status }) => status)).toEqual(["done", "aborted", "aborted"]);
  expect(started).toEqual(["a", "b"]);
});

test("a child cannot spawn or hand off", async () => {
  const notebook = openNotebook();
  const runChild = async ({ label }) => {
    await sleep(1);
    if (label === "a") await spawner.spawn(tasks("nested"));
    else spawner.refuseChild("hand off");
    return { text: "got through" };
  };
  const spawner = createSpawner({ notebook, runChild });
  const results = await spawner.spawn(tasks("a", "b"));
  expect(results.map(({ text }) => text.split("\n")[0])).toEqual([
    "A child agent cannot spawn.",
    "A child agent cannot hand off.",
  ]);
  expect(() => spawner.refuseChild("hand off")).not.toThrow();
  await expect(createSpawner({ notebook, runChild, isChild: true }).spawn(tasks("a"))).rejects.toThrow("cannot spawn");
});
