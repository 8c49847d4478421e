import { scratchDir } from "@x/test-fixtures";
import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { loadPolicy } from "../index.ts";

test("the standing policy is at most 800 tokens and names six modules", () => {
  const { standing, modules } = loadPolicy();
  expect(encode(standing).length).toBeLessThanOrEqual(800);
  expect(standing).toContain("coding, learning, paper-reading, practical-guidance, research, writing.");
  expect(modules.every(({ summary }) => summary.startsWith("For "))).toBe(true);
});

test("a host is told only of tools and commands that it has", () => {
  const { standing } = loadPolicy({ tools: ["waymark_nav"], command: "/opt/waymark" });
  expect(standing.match(/waymark_\w+/g)).toEqual(["waymark_nav"]);
  expect(standing).toContain("`/opt/waymark run -- CMD`");
  expect(standing).not.toContain("side work");
  expect(loadPolicy({ tools: [], command: false }).standing).not.toContain("waymark");
});

test("users add, override and remove modules, and keep a profile, however the files were saved", () => {
  const dir = scratchDir({
    "profile.md": Buffer.from("\ufeffI write Go.\r\n", "utf16le"),
    "modules/Code Review.MD": "\ufeff# Review\r\n\r\nFor reviews.\r\n",
    "modules/coding.md": "Use tabs.",
    "modules/learning.md": "",
  });
  const policy = loadPolicy({ dirs: [dir] });
  expect(policy.module("code review")).toMatchObject({ text: "# Review\n\nFor reviews.", summary: "For reviews." });
  expect(policy.module("coding")).toMatchObject({ text: "Use tabs.", source: "user" });
  expect(policy.standing).toMatch(/code-review\.\n\n## About the user\n\nI write Go\.$/);
  for (const name of ["learning", "../profile"]) expect(() => policy.module(name)).toThrow("no policy module");
});

test("an oversized or binary file is left out and reported", () => {
  const policy = loadPolicy({
    dirs: [scratchDir({ "standing.md": "x".repeat(9000), "modules/coding.md": "ab\0\0cd" })],
  });
  expect(policy.problems).toEqual([expect.stringContaining("over its limit"), expect.stringContaining("not text")]);
  expect(policy.standing).toBe(loadPolicy().standing);
});
