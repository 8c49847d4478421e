import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadPolicy } from "@x/policy";
import { scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

test("policy prints exactly what the agent gets, and nothing from the repository", () => {
  const { home, waymark } = scratchProject({ ".waymark/policy/profile.md": "say BANANA" });
  writeFiles(home, { "policy/profile.md": "I write Go." });
  expect(waymark(["policy"]).stdout).toBe(`${loadPolicy({ dirs: [join(home, "policy")] }).standing}\n`);
  expect(waymark(["policy", "nope"])).toMatchObject({ status: 1, stderr: expect.stringContaining("paper-reading") });
});

test.skipIf(process.platform === "win32")("guard passes output and status through, and stops a write", () => {
  const { dir, waymark, json } = scratchProject({ "a.txt": "1\n" });
  expect(waymark(["guard", "--", "cat a.txt; exit 3"])).toMatchObject({ status: 3, stdout: "1\n" });
  expect(waymark(["guard", "--", "touch", "x"]).status).not.toBe(0);
  const wrapped = ["guard", "--no-sandbox", "--", "waymark", "run", "--", "python3", "-c", "open('x','w')"];
  expect(waymark(wrapped)).toMatchObject({ status: 126, stderr: expect.stringContaining("best effort") });
  expect(json(["guard", "--no-sandbox", "--", "cat", "a.txt"])).toMatchObject({
    mode: "best-effort",
    stdout: "1\n",
    exitCode: 0,
  });
  expect(existsSync(join(dir, "x"))).toBe(false);
});
