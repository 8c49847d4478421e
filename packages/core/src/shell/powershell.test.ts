import { reviewCommand } from "@x/policy";
import { expect, test } from "vitest";
import { asBash } from "./powershell.ts";

test.each([
  String.raw`& 'C:\Users\a b\.codex\waymark\waymark.cmd' run -- git push`,
  String.raw`& "C:\Users\a b\waymark.cmd" run -- git push`,
  String.raw`C:\Users\a\waymark.cmd run -- git push`,
  String.raw`cd 'x'; & .\waymark.cmd run -- git push`,
])("the wrapper is seen in %s", (line) => {
  const { errors, commands } = reviewCommand(asBash(line));
  expect(errors).toEqual([]);
  expect(commands.filter(({ inside }) => inside)).toMatchObject([{ prefix: ["git", "push"] }]);
});

test.each(["a && b", "a 2>&1", "echo '; & x'", 'echo "; & x"', "echo 'x' & y"])("%s stays as it is", (line) => {
  expect(asBash(line)).toBe(line);
});
