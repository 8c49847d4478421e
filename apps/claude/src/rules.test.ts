import { expect, test } from "vitest";
import { matchesRule, ruleFor } from "./rules.ts";

test.each([
  ["Bash(git push *)", "git push", true],
  ["Bash(git push *)", "git push origin main", true],
  ["Bash(git push:*)", "git push origin", true],
  ["Bash(git push *)", "git pushy", false],
  ["Bash(git push)", "git push origin", false],
  ["Bash(git * main)", "git merge main", true],
  ["Bash(git * main)", "git merge side", false],
  ["Bash(* --force*)", "git push --force-with-lease", true],
  ["Bash(a*a)", "a", false],
  ["Read(git push *)", "git push", false],
])("%s on `%s` is %s", (rule, command, expected) => {
  expect(matchesRule(rule, command)).toBe(expected);
});

test("a command whose end is unknown matches any rule that it could, by its program's name too", () => {
  const settings = [{ file: "", permissions: { deny: ["Bash(git push *)", 7], ask: "nonsense" } }];
  expect(ruleFor(settings, ["git"], false)).toBe("deny: Bash(git push *)");
  expect(ruleFor(settings, ["/usr/bin/git", "push"], true)).toBe("deny: Bash(git push *)");
  expect(ruleFor(settings, ["git"], true)).toBeUndefined();
  expect(ruleFor(settings, ["git", "status"], false)).toBeUndefined();
});
