import { git } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { claims, onDisk } from "../../test/setup.ts";

test("a branch's record follows a rename, and never passes to a new branch of the same name", async () => {
  const { memory, root } = onDisk();
  const claim = "The importer is half done.";
  git(root, "checkout", "-b", "wip");
  const { id } = memory.add({ claim, scope: { level: "branch" } }).record;
  git(root, "branch", "-m", "importer");
  expect(memory.list().items).toMatchObject([{ claim, scope: { branch: "importer" } }]);
  git(root, "checkout", "-b", "wip");
  expect(claims(memory.list())).toEqual([]);
  git(root, "branch", "-D", "importer");
  expect(claims(memory.list())).toEqual([]);
  expect(memory.get(id).scope.branchGone).toBe(true);
  await memory.revise(id, { scope: { level: "branch" } });
  expect(claims(memory.list())).toEqual([claim]);
});
