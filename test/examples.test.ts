import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";

it.each(["custom-agent.mjs", "ai-sdk-agent.mjs"])("%s finds the failing test, in under 100 lines", async (name) => {
  // A copy, so that the run belongs to a scratch repository and not to this one.
  const dir = scratchRepo({ ".gitignore": "node_modules" });
  for (const file of [name, "failing-suite.mjs"]) cpSync(join(ROOT, "examples", file), join(dir, file));
  symlinkSync(join(ROOT, "examples/node_modules"), join(dir, "node_modules"), "junction");
  const { stdout } = await promisify(execFile)(process.execPath, [join(dir, name)], {
    env: { ...process.env, OPENAI_API_KEY: "" },
  });
  expect(stdout).toMatch(/FAIL exit 1[\s\S]*February 2000[\s\S]*28 !== 29/);
  expect(readFileSync(join(dir, name), "utf8").split("\n").length).toBeLessThan(100);
});
