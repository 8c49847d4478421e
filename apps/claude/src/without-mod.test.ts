// The command hooks and the server alone, as where an administrator bars mods.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { until } from "@x/test-fixtures";
import { expect } from "vitest";
import { bash, claudeTest, LONG_FAILURE, startTerminal, terminalTest, tool, withPlugin } from "../test/setup.ts";
import { SERVER } from "./places.ts";

const open = withPlugin({ mod: false });

claudeTest(
  "a failure's cause still arrives, rules still hold in the wrapper, and a long handoff follows /compact",
  async () => {
    const settings = { permissions: { allow: ["Bash", SERVER], deny: ["Bash(touch *)"] } };
    const { project, model, start } = await open(LONG_FAILURE, { settings });
    const session = start();
    const brief = Array.from({ length: 210 }, (_, n) => `Step ${n}: mind the old dialect of it.`).join("\n");
    const [, failed, short, wrapped, saved] = await session.say(
      `Build it. ${"Keep the old flags working. ".repeat(80)}`,
      bash("node build.js"),
      bash("echo short; exit 4"),
      bash("waymark run -- touch a"),
      tool("handoff", { brief }),
    );
    expect(failed).toMatch(/^Exit code 3[\s\S]*<waymark-digest>[\s\S]*FAIL exit 3[\s\S]*undefined reference/);
    expect(short).not.toContain("<waymark-");
    expect(wrapped).toContain("deny: Bash(touch *)");
    expect(existsSync(join(project.dir, "a"))).toBe(false);
    expect(saved).toContain("after the next compaction");

    await session.prompt("/compact");
    await session.say("Go on.");
    const { all } = model.requests.at(-1);
    expect(all).toMatch(/<waymark-policy>[\s\S]*goes on in Waymark's next message/);
    expect(all).not.toContain("persisted-output");
    expect(all.match(/Step \d+: mind/g)).toHaveLength(210);
  },
);

terminalTest("a typed rule is learnt from the transcript, once the turn has ended", async () => {
  const opened = await open();
  const { waitFor, type } = await startTerminal(opened);
  opened.model.script("Noted.");
  await type("Always run the linter before you commit.");
  await waitFor(/Noted\./);
  const active = () => opened.project.json(["memory", "list", "--status", "active"]).items[0];
  expect(await until(active)).toMatchObject({ claim: "Always run the linter before you commit." });
});
