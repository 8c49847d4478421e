import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { confine, currentBranch, defaultBranch, openBranches, openWorkspace, rootsOf } from "../internal/index.ts";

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

it("keeps a plain folder's identity through a rename and `git init`, and gives its old path a new one", () => {
  const [home, parent] = [scratchDir(), scratchDir({ "shop/a.txt": "" })];
  const open = (name) => openWorkspace({ cwd: join(parent, name), home });
  expect(open("shop").identified).toBe(false);
  const { id } = open("shop");
  renameSync(join(parent, "shop"), join(parent, "store"));
  expect(open("store").id).toBe(id);
  git(join(parent, "store"), "init");
  expect([open("store").identified, open("store").id]).toEqual([true, id]);
  expect(rootsOf(open("store"))).toEqual([join(parent, "shop"), join(parent, "store")]);
  mkdirSync(join(parent, "shop"));
  expect(open("shop").id).not.toBe(id);
});

it("does not give a deleted folder's state to a repository that is made in its place", () => {
  const [home, cwd] = [scratchDir(), scratchDir()];
  const { id } = openWorkspace({ cwd, home });
  rmSync(cwd, { recursive: true });
  git(home, "init", cwd);
  expect(openWorkspace({ cwd, home }).id).not.toBe(id);
});

it("follows a marked branch through a rename, and tells it from a new one of its name", () => {
  const cwd = scratchRepo();
  const branches = openBranches(openWorkspace({ cwd }));
  git(cwd, "checkout", "-b", "fix/a");
  const reference = { name: "fix/a", mark: branches.mark("fix/a") };
  git(cwd, "branch", "-m", "fix/b");
  expect([branches.follow(reference), branches.follow({ name: "fix/a" })]).toEqual(["fix/b", "fix/b"]);
  git(cwd, "checkout", "-b", "fix/a");
  expect(branches.follow(reference)).toBe("fix/b");
  git(cwd, "branch", "-D", "fix/b");
  expect(branches.follow(reference)).toBeUndefined();
  expect(branches.follow({ name: "fix/a", mark: "another-clone.1" })).toBe("fix/a");
  expect(branches.mark("not-made-yet")).toBeUndefined();
});

it("finds the default branch of a reftable repository", ({ skip }) => {
  const cwd = scratchDir();
  if (spawnSync("git", ["init", "-b", "main", "--ref-format=reftable", cwd]).status !== 0) skip("needs git 2.45");
  git(cwd, "commit", "--allow-empty", "-m", "first");
  git(cwd, "checkout", "-b", "topic");
  const layout = openWorkspace({ cwd }).git;
  expect([currentBranch(layout), defaultBranch(layout)]).toEqual(["topic", "main"]);
  git(cwd, "update-ref", "refs/remotes/origin/develop", "HEAD");
  git(cwd, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop");
  expect(defaultBranch(layout)).toBe("develop");
});
