import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { collectBackup, DAY_MS, restoreBackup } from "@x/core/internal";
import { readTree, scratchDir, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { fileNotebookStorage, openNotebook, renderIndex } from "../index.ts";
import { eraseDiscardedPages, notebookPath } from "./files.ts";

let ticks = 0;
const clock = () => new Date(Date.now() + ++ticks * 1000);
const open = (dir, task = "t") => openNotebook({ storage: fileNotebookStorage({ dir, task }), clock });
const textsIn = (dir) =>
  Object.fromEntries(
    open(dir)
      .pages()
      .map(({ name, text }) => [name, text]),
  );

function merge(a, b) {
  restoreBackup(a, collectBackup(b));
  restoreBackup(b, collectBackup(a));
  for (const dir of [a, b]) eraseDiscardedPages(dir, [notebookPath("t")]);
  expect(open(a).pages()).toEqual(open(b).pages());
  return textsIn(a);
}

function replicas() {
  const [a, b] = [scratchDir(), scratchDir()];
  open(a).write("plan", "start");
  merge(a, b);
  return [a, b];
}

function age(dir) {
  const then = new Date(Date.now() - 31 * DAY_MS);
  for (const name of readdirSync(join(dir, "notebooks"))) utimesSync(join(dir, "notebooks", name), then, then);
}

test("of two rewrites the later has the name, and the other stays beside it until it is dealt with", () => {
  const [a, b] = replicas();
  open(a).write("other", "x");
  open(a).write("plan", "A earlier");
  open(b).write("plan", "B later");
  expect(merge(a, b)).toEqual({ plan: "B later", "plan-old": "A earlier", other: "x" });
  expect(renderIndex(open(a).index())).toContain("another writer's text of plan");
  open(b).write("plan", "again");
  open(a).write("plan-old", "more", { append: true });
  expect(merge(a, b)).toEqual({ plan: "again", "plan-old": "A earlier\nmore", other: "x" });
  open(a).discard("plan-old");
  expect(merge(a, b)).toEqual({ plan: "again", other: "x" });
});

test("an append beside a rewrite is kept whole, even once the rewrite is discarded", () => {
  const [a, b] = replicas();
  open(b).write("plan", "added", { append: true });
  open(a).write("plan", "rewritten");
  expect(merge(a, b)).toEqual({ plan: "rewritten", "plan-old": "start\nadded" });
  open(a).discard("plan");
  expect(merge(a, b)).toEqual({ "plan-old": "start\nadded" });
});

test("equal rewrites are one page, and a writer whose clock is behind still replaces what it saw", () => {
  const [a, b] = replicas();
  for (const dir of [a, b]) open(dir).write("plan", "same");
  merge(a, b);
  open(a).write("plan", "more", { append: true });
  expect(merge(a, b)).toEqual({ plan: "same\nmore" });
  openNotebook({ storage: fileNotebookStorage({ dir: b, task: "t" }), clock: () => new Date(0) }).write("plan", "late");
  expect(merge(a, b)).toEqual({ plan: "late" });
});

test("a notebook that is read stays, an expired one says so, and its old text never comes back over new", () => {
  const [a, b] = replicas();
  open(a).write("plan", "old");
  merge(a, b);
  age(a);
  open(a).read("plan");
  open(a, "other").write("x", "y");
  expect(textsIn(a)).toEqual({ plan: "old" });

  age(a);
  open(a, "other").write("x", "y");
  expect(() => open(a).read("plan")).toThrow(expect.objectContaining({ hint: expect.stringContaining("expired on") }));
  open(a).write("plan", "NEW");
  expect(merge(a, b)).toEqual({ plan: "NEW", "plan-old": "old" });
});

test("a discard erases every text that the page had, and no merge brings one back", () => {
  const [a, b] = replicas();
  open(a).write("plan", "second");
  open(a).write("plan", "third", { append: true });
  merge(a, b);
  open(a).discard("plan");
  expect(JSON.stringify(readTree(a))).not.toMatch(/start|second|third/);
  expect(merge(a, b)).toEqual({});
  expect(JSON.stringify([readTree(a), readTree(b)])).not.toMatch(/start|second|third/);
});

test("an earlier release's history reads as it did, whatever its times and the order of its lines", () => {
  const changes = [
    { page: "plan", text: "one" },
    { page: "gone", text: "secret" },
    { page: "plan", text: "two", at: "2020-01-01T00:00:00.000Z" },
    { page: "gone", type: "discarded" },
    { page: "plan", text: "two\nthree", added: "three" },
  ];
  const lines = changes.map((change, at) => {
    const parents = at > 0 ? [`e${at - 1}`] : [];
    return JSON.stringify({ v: 1, id: `e${at}`, at: "2026-01-01T00:00:00.000Z", parents, type: "written", ...change });
  });
  const dir = scratchDir();
  writeFiles(dir, { [notebookPath("t")]: `${lines.toReversed().join("\n")}\n` });
  expect(textsIn(dir)).toEqual({ plan: "two\nthree" });
  open(dir).write("plan", "four", { append: true });
  expect(textsIn(dir)).toEqual({ plan: "two\nthree\nfour" });
  expect(JSON.stringify(readTree(dir))).not.toContain("secret");
});
