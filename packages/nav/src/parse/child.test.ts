import { execFileSync } from "node:child_process";
import v8 from "node:v8";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";

test("by default the host's V8 flags are left alone, and the parser starts again after close", async () => {
  // This tag is derived from the flags in force.
  const flags = v8.cachedDataVersionTag();
  const { nav } = open({ "a.swift": "func a() {}", "b.py": "def b(): pass" }, { parse: undefined });
  expect((await nav.outline("a.swift")).items).toMatchObject([{ path: "a" }]);
  await nav.close();
  expect((await nav.outline("b.py")).items).toMatchObject([{ path: "b" }]);
  expect(v8.cachedDataVersionTag()).toBe(flags);
  await open({ "b.py": "" }).nav.outline("b.py");
  expect(v8.cachedDataVersionTag()).not.toBe(flags);
});

test.runIf(process.platform === "linux")("close ends the parser's process", async () => {
  const children = () =>
    execFileSync("cat", [`/proc/${process.pid}/task/${process.pid}/children`], { encoding: "utf8" })
      .trim()
      .split(" ").length;
  const before = children();
  const { nav } = open({ "b.py": "" }, { parse: "child" });
  await nav.outline("b.py");
  expect(children()).toBe(before + 1);
  await nav.close();
  expect(children()).toBe(before);
});
