import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { copiedFrom, openWorkspace } from "../internal/index.ts";
import { pathId } from "../workspace/identity.ts";
import { adoptState, copiesOf, findStranded, shareState, splitState } from "./index.ts";

const LOG = { "memory/events.jsonl": '{"v":1,"id":"e1"}\n' };
const logOf = (workspace) => readTree(workspace.stateDir)["memory/events.jsonl"]?.trim();

it("finds the state of a clone that was deleted and made again, and takes it in once", () => {
  const [cwd, home] = [scratchRepo(), scratchDir()];
  const { id, stateDir } = openWorkspace({ cwd, home });
  writeFiles(stateDir, LOG);
  expect(findStranded(openWorkspace({ cwd: scratchRepo(), home }))).toEqual([]);
  rmSync(cwd, { recursive: true });
  git(home, "init", cwd);
  const again = openWorkspace({ cwd, home });
  expect(findStranded(again)).toEqual([{ id, root: cwd, holds: ["memory"], related: true }]);
  adoptState(again, id.slice(0, 8));
  expect(logOf(again)).toBe('{"v":1,"id":"e1"}');
  expect(findStranded(again)).toEqual([]);
});

it("finds what the first release left behind at `git init`", () => {
  const [cwd, home] = [scratchRepo(), scratchDir()];
  const workspace = openWorkspace({ cwd, home });
  writeFiles(workspace.stateDir, LOG);
  writeFiles(join(home, "repos", pathId(cwd)), LOG);
  expect(findStranded(workspace)).toMatchObject([{ id: pathId(cwd), related: true }]);
});

function copied() {
  const [original, copy, home] = [scratchRepo(), scratchDir(), scratchDir()];
  const open = (cwd) => openWorkspace({ cwd, home });
  writeFiles(open(original).stateDir, LOG);
  cpSync(original, copy, { recursive: true });
  return { original, copy, open };
}

it("gives a copy nothing until a person chooses, while a new worktree has it all", () => {
  const { original, copy, open } = copied();
  const [ofOriginal, ofCopy] = [scratchDir(), scratchDir()];
  git(original, "worktree", "add", ofOriginal);
  git(copy, "worktree", "add", ofCopy);
  expect([copy, ofCopy, original, ofOriginal].map((cwd) => copiedFrom(open(cwd))?.root)).toEqual([
    original,
    original,
    undefined,
    undefined,
  ]);
  expect([open(ofCopy).id, open(ofOriginal).id]).toEqual([open(copy).id, open(original).id]);

  const renamed = join(scratchDir(), "renamed");
  renameSync(copy, renamed);
  for (const dir of [original, ofOriginal]) rmSync(dir, { recursive: true });
  expect(logOf(open(renamed))).toBeUndefined();
});

it("takes a copy whose original is gone before its first use for a move", () => {
  const { original, copy, open } = copied();
  rmSync(original, { recursive: true });
  expect(logOf(open(copy))).toContain("e1");
});

it("lets a copy share the original's state, with what it had gathered, and part again", () => {
  const { original, copy, open } = copied();
  writeFiles(open(copy).stateDir, { "memory/events.jsonl": '{"v":1,"id":"e2"}\n' });
  shareState(open(copy));
  expect(logOf(open(original))).toMatch(/e1.*e2/s);
  expect([copiesOf(open(copy)), copiesOf(open(original)), findStranded(open(copy))]).toEqual([[original], [copy], []]);
  splitState(open(copy));
  expect([copiesOf(open(copy)), copiesOf(open(original))]).toEqual([[], []]);
  expect(logOf(open(copy))).toMatch(/e1.*e2/s);
});

it.each([false, true])("parts a copy from its original (empty: %s)", (empty) => {
  const { original, copy, open } = copied();
  splitState(open(copy), { empty });
  expect([copiedFrom(open(copy)), copiesOf(open(original))]).toEqual([undefined, []]);
  expect(logOf(open(copy))).toBe(empty ? undefined : logOf(open(original)));
});
