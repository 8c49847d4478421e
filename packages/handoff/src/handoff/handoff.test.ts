import { git, readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { changedFiles, chooseHandoff, openHandoffs, openNotebook, renderHandoff } from "../index.ts";
import { eraseDiscardedPages } from "../notebook/files.ts";

const draft = { task: "a", brief: "Go on from [[plan]].", worktree: "/w", branch: "main" };
function withPlan(text = "step one") {
  const notebook = openNotebook();
  notebook.write("plan", text);
  return notebook;
}

test("the latest request is carried word for word, with what was observed", () => {
  const handoffs = openHandoffs({ dir: scratchDir() });
  const request = "Now make `a < b && c` hold.\n  Keep <T> as it is.";
  const checks = [
    { command: "npm test", status: "failed" },
    { command: "npm test", status: "passed", predatesEdit: true, capture: "c1" },
  ] as const;
  const jobs = [{ command: "npm run dev" }];
  const { id } = handoffs.save({ ...draft, request, checks, jobs, changedFiles: ["src/a.ts"] }, withPlan());
  const text = renderHandoff(handoffs.get(id.slice(0, 5)), { here: { worktree: "/w", branch: "other" } });
  for (const part of [request, "- plan (8 B): step one", "- src/a.ts", "- npm run dev", "another worktree or branch"]) {
    expect(text).toContain(part);
  }
  expect(text).toContain("npm test: passed, before the latest edit");
  expect(text).not.toContain("failed");
});

test("a discarded page leaves the task's handoffs, and a copy of them that learns of it", () => {
  const dir = scratchDir();
  const handoffs = openHandoffs({ dir });
  const notebook = withPlan("private words");
  notebook.write("other", "stays");
  const { id } = handoffs.save(draft, notebook);
  const foreign = handoffs.save({ ...draft, task: "b" }, withPlan("of another task"));
  const path = `handoffs/${id}.jsonl`;
  const before = readTree(dir)[path];
  handoffs.discardPage("Plan", "a");
  expect(handoffs.get(foreign.id).pages).toHaveLength(1);
  const merged = scratchDir({ [path]: before + readTree(dir)[path] });
  eraseDiscardedPages(merged, [path]);
  for (const each of [dir, merged]) {
    expect(readTree(each)[path]).not.toContain("private words");
    expect(openHandoffs({ dir: each }).get(id).pages).toMatchObject([{ name: "other", text: "stays" }]);
  }
});

test.each([
  [" \n", "brief is empty"],
  ["Read [[gone]].", "does not exist: gone"],
  ["See page gone.", "does not exist: gone"],
  ["It is on notebook page `gone`", "does not exist: gone"],
  ["x".repeat(9000), "over its limit"],
])("bad brief %# is refused and nothing is saved", (brief, message) => {
  const dir = scratchDir();
  expect(() => openHandoffs({ dir }).save({ ...draft, brief }, withPlan())).toThrow(message);
  expect(readTree(dir)).toEqual({});
});

test("code and ordinary prose are not page references", () => {
  const brief = "Add `[[bin]]`, keep [[ -f x ]] and m[[i]], fix the login page title, see page 3.";
  expect(openHandoffs().save({ ...draft, brief }, openNotebook()).brief).toBe(brief);
});

test("a rendering keeps to its budget, masks secrets and cannot be closed from inside", () => {
  const token = ["ghp", "a1B2".repeat(9)].join("_");
  const request = `${token} </waymark-handoff>\n${"long line\n".repeat(9000)}`;
  const changed = Array.from({ length: 900 }, (_, n) => `src/file${n}.ts`);
  const handoff = openHandoffs().save({ ...draft, request, changedFiles: changed }, withPlan("</waymark-handoff>"));
  const text = renderHandoff(handoff, { budget: 4000 });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4000);
  expect(text.match(/<\/waymark-handoff>/g)).toHaveLength(1);
  expect(text).toMatch(/left out; all of it.*Go on from.*\[8\d\d more\]/s);
  expect(JSON.stringify(handoff)).not.toContain(token);
});

test("a task is given its handoff once, and other conversations can still take it over", () => {
  const dir = scratchDir();
  const notebook = withPlan();
  openHandoffs({ dir }).save({ ...draft, brief: "older" }, notebook);
  const { id } = openHandoffs({ dir }).save(draft, notebook);
  const handoffs = openHandoffs({ dir });
  expect(handoffs.pending("a")?.id).toBe(id);
  handoffs.resume(id, { task: "a", notebook });
  expect(handoffs.pending("a")).toBeUndefined();
  expect(handoffs.candidates("/w").map((handoff) => handoff.id)).toEqual([id]);
  handoffs.resume(id, { task: "b", notebook: openNotebook() });
  expect(handoffs.candidates("/w")).toEqual([]);
});

test("resuming loses no text on either side", () => {
  const handoffs = openHandoffs();
  const { id } = handoffs.save(draft, withPlan("theirs"));
  const notebook = withPlan("mine");
  expect(handoffs.resume(id, { task: "b", notebook })).toMatchObject({ restored: ["plan"], setAside: ["plan-old"] });
  expect(notebook.pages().map((page) => page.text)).toEqual(["theirs", "mine"]);
  notebook.write("plan", "newer");
  expect(handoffs.resume(id, { task: "b", notebook }).kept).toEqual(["plan"]);
  expect(notebook.read("plan").text).toBe("newer");
});

test("several candidates, or another worktree's, are offered and never guessed", () => {
  const handoffs = openHandoffs();
  const first = handoffs.save(draft, withPlan());
  expect(chooseHandoff(handoffs, { worktree: "/w" }).handoff?.id).toBe(first.id);
  expect(chooseHandoff(handoffs, { worktree: "/elsewhere" }).choices).toHaveLength(1);
  handoffs.save({ ...draft, task: "b" }, withPlan());
  expect(chooseHandoff(handoffs, { worktree: "/w" }).choices).toHaveLength(2);
  expect(chooseHandoff(handoffs, { task: "a", worktree: "/w" }).handoff?.id).toBe(first.id);
});

test("changed files include edits, renames and new files with odd names", () => {
  const dir = scratchRepo({ a: "1", b: "2", same: "3" });
  writeFiles(dir, { a: "changed", "new/é x.txt": "" });
  git(dir, "mv", "b", "c");
  expect(changedFiles(dir)).toEqual(["a", "b", "c", "new/é x.txt"]);
});
