import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { openWorkspace } from "../index.ts";
import { pathId } from "../workspace/identity.ts";
import { adoptState, copiesOf, findStranded, splitState } from "./index.ts";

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

it.each([false, true])("parts a copy from its original (empty: %s)", (empty) => {
  const [original, copy, home] = [scratchRepo(), scratchDir(), scratchDir()];
  const open = (cwd) => openWorkspace({ cwd, home });
  writeFiles(open(original).stateDir, LOG);
  git(original, "worktree", "add", scratchDir());
  cpSync(original, copy, { recursive: true });
  expect([copiesOf(open(copy)), copiesOf(open(original))]).toEqual([[original], [copy]]);
  splitState(open(copy), { empty });
  expect([copiesOf(open(copy)), copiesOf(open(original))]).toEqual([[], []]);
  expect(logOf(open(copy))).toBe(empty ? undefined : logOf(open(original)));
});
