import { appendFileSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { readTree, scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { fileNotebookStorage, openNotebook, renderIndex, taskFromEnv } from "../index.ts";

const inFiles = (dir, task) => openNotebook({ storage: fileNotebookStorage({ dir, task }) });

test("pages are written, appended to, listed and discarded", () => {
  const notebook = openNotebook();
  notebook.write("Plan", "# Steps\none\n");
  notebook.write("plan", "two", { append: true });
  notebook.write("调查", "缓存");
  expect(notebook.read("PLAN").text).toBe("# Steps\none\ntwo");
  expect(renderIndex(notebook.index())).toBe("- plan (15 B): Steps one two\n- 调查 (6 B): 缓存");
  notebook.discard("plan");
  expect(() => notebook.read("plan")).toThrow('no page "plan"');
});

test("a notebook belongs to one task and outlives the process", () => {
  const dir = scratchDir();
  inFiles(dir, "../a").write("plan", "kept");
  expect(inFiles(dir, "../a").read("plan").text).toBe("kept");
  expect(inFiles(dir, "b").index()).toEqual([]);
  expect(taskFromEnv({ WAYMARK_TASK: "w", CODEX_SESSION_ID: "c" })).toBe("w");
});

test.each([
  ["../escape", "text", "not a page name"],
  ["a/b", "text", "not a page name"],
  ["", "text", "not a page name"],
  ["a\nb", "text", "not a page name"],
  ["x".repeat(65), "text", "not a page name"],
  ["plan", "é".repeat(9000), "over the limit"],
  ["plan", " \n", "no text"],
  ["plan", "a\0b", "binary"],
  ["plan", ["ghp", "a1B2".repeat(9)].join("_"), "secret"],
])("bad write %# is refused and changes nothing", (name, text, message) => {
  const dir = scratchDir();
  inFiles(dir, "t").write("plan", "before");
  const before = readTree(dir);
  expect(() => inFiles(dir, "t").write(name, text)).toThrow(message);
  expect(readTree(dir)).toEqual(before);
});

test("a full notebook takes rewrites and refuses new pages", () => {
  const notebook = openNotebook({ maxPages: 1 });
  notebook.write("a", "1");
  expect(notebook.write("a", "22").bytes).toBe(2);
  expect(() => notebook.write("b", "1")).toThrow("limit of 1 pages");
});

test("a host's storage decides the branch, and a newer format is refused", () => {
  let entries: unknown[] = [null, { other: true }];
  const notebook = openNotebook({ storage: { append: (entry) => entries.push(entry), read: () => entries } });
  notebook.write("plan", "first");
  const branchPoint = JSON.stringify(entries);
  notebook.write("plan", "second");
  entries = JSON.parse(branchPoint);
  expect(notebook.read("plan").text).toBe("first");
  entries.push({ v: 2 });
  expect(() => notebook.write("plan", "x")).toThrow("format 2");
});

test("an abandoned task expires, and a torn line is skipped and named", () => {
  const dir = scratchDir();
  inFiles(dir, "old").write("plan", "x");
  const file = join(dir, "notebooks", readdirSync(join(dir, "notebooks"))[0] ?? "");
  appendFileSync(file, '{"v":1,"id');
  expect(fileNotebookStorage({ dir, task: "old" }).problems()).toHaveLength(1);
  expect(inFiles(dir, "old").index()).toHaveLength(1);
  utimesSync(file, 0, 0);
  inFiles(dir, "new").write("plan", "y");
  expect(inFiles(dir, "old").index()).toEqual([]);
});

test("a person's topic wins; the same topic suggests spawn and a new one handoff", () => {
  const notebook = openNotebook();
  notebook.setTopic("login timeouts", "human");
  expect(notebook.setTopic("fix the login timeout", "agent")).toMatchObject({
    accepted: false,
    advice: { suggest: "spawn" },
  });
  expect(notebook.setTopic("billing export", "agent").advice?.suggest).toBe("handoff");
  expect(notebook.clearTopic("agent")).toBe(false);
  expect(notebook.topic()).toEqual({ name: "login timeouts", by: "human" });
  expect(notebook.setTopic("billing export", "human").accepted).toBe(true);
});

test("a tight index drops previews before names", () => {
  const notebook = openNotebook();
  for (let n = 0; n < 30; n++) notebook.write(`p${n}`, "words ".repeat(40));
  expect(renderIndex(notebook.index(), { budget: 400 })).toMatch(/^- p0\n.*- p29$/s);
  expect(renderIndex(notebook.index(), { budget: 100 })).toMatch(/\[22 more pages/);
});
