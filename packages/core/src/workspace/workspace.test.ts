import { existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { confine, currentBranch, defaultBranch, openWorkspace } from "../index.ts";

const idOf = (cwd) => openWorkspace({ cwd }).id;

it("gives worktrees and subfolders one identity, which survives a rename", () => {
  const repo = scratchRepo({ "src/a.txt": "" });
  const [worktree, moved] = [scratchDir(), join(scratchDir(), "moved")];
  git(repo, "worktree", "add", "-b", "topic", worktree);
  const id = idOf(repo);
  expect([idOf(join(repo, "src")), idOf(worktree)]).toEqual([id, id]);
  const layout = openWorkspace({ cwd: worktree }).git;
  expect([currentBranch(layout), defaultBranch(layout)]).toEqual(["topic", "main"]);
  renameSync(repo, moved);
  expect(idOf(moved)).toBe(id);
  expect(git(moved, "status", "--porcelain")).toBe("");
});

it("tells two repositories of one name apart", () => {
  const ids = [scratchDir(), scratchDir()].map((parent) => {
    git(parent, "init", "app");
    return idOf(join(parent, "app"));
  });
  expect(ids[0]).not.toBe(ids[1]);
});

it("writes nothing until the identity is asked for", () => {
  const cwd = scratchRepo();
  expect(openWorkspace({ cwd }).identified).toBe(false);
  expect(existsSync(join(cwd, ".git/waymark-id"))).toBe(false);
});

it.runIf(process.platform !== "win32")("confines paths to a root, through links and dangling links too", () => {
  const [root, outside] = [scratchDir(), scratchDir()];
  mkdirSync(join(root, "..a"));
  symlinkSync(outside, join(root, "out"));
  symlinkSync(join(outside, "missing"), join(root, "dangling"));
  symlinkSync("loop", join(root, "loop"));
  expect(confine(root, "..a/new.txt")).toBe(join(root, "..a/new.txt"));
  for (const path of ["..", "out/x", "dangling", outside])
    expect(() => confine(root, path)).toThrow("outside the workspace");
  expect(() => confine(root, "loop")).toThrow("loop of links");
});
