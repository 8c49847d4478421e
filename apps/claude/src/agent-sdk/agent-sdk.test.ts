import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, scratchProject, setUpClaude } from "@x/test-fixtures";
import { expect, onTestFinished } from "vitest";
import { bash, captureIn, claudeTest, LONG_FAILURE, program, tool } from "../../test/setup.ts";

claudeTest("digests a failure under the Agent SDK, and shows a tenant nothing of another's", async () => {
  const { dir: cwd, home } = scratchProject(LONG_FAILURE);
  const { model, env, close } = await setUpClaude(program, {
    cwd,
    env: { WAYMARK_HOME: home, CLAUDE_PROGRAM: program },
  });
  onTestFinished(close);
  async function ask(tenant, prompt, ...steps) {
    const from = model.requests.length;
    model.script(...steps, "Done.");
    const args = [join(ROOT, "examples/claude-agent-sdk.mjs"), tenant, prompt];
    expect((await promisify(execFile)(process.execPath, args, { cwd, env })).stdout).toBe("Done.\n");
    return model.requests.slice(from).flatMap(({ from, latest }) => (from === "main" ? latest : []));
  }

  const [, digest] = await ask("u1", "Why does the flamingo build fail?", bash("node build.js"));
  expect(digest).toMatch(/FAIL exit 3[\s\S]*undefined reference to `pool_limit'/);
  expect(digest.length).toBeLessThan(5000);

  const looks = [tool("output", { id: captureIn(digest), search: "undefined" }), tool("recall", { query: "flamingo" })];
  expect((await ask("u2", "Look.", ...looks)).join("\n")).not.toMatch(/pool_limit|flamingo build/);
  expect((await ask("u1", "Look.", looks[0]))[1]).toContain("pool_limit");
  expect(readdirSync(join(home, "tenants"))).toHaveLength(2);
});
