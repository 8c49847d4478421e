import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, until } from "@x/test-fixtures";
import { expect } from "vitest";
import { BUILD, bash, NEIGHBOUR, piTest, setUp, tool } from "../test/setup.ts";

piTest("runs children side by side under the parent's gates, and ends them on abort", async () => {
  const { rpc, model, play, project, last } = await setUp(BUILD);
  project.json(["memory", "add", "Always indent with tabs.", "--kind", "instruction", "--yes"]);
  const pi = rpc(NEIGHBOUR);
  await play(
    pi,
    "Fix the pool.",
    bash("node build.js"),
    tool("notebook", { page: "plan", text: "Look at the limit." }),
  );

  const from = model.requests.length;
  // Neither child is answered until both have asked, so they must be running at once.
  async function child({ all, messages }) {
    await until(() => model.requests.length >= from + 3);
    const name = /TASK-(\w+)/.exec(all)[1];
    if (messages.some(({ role }) => role === "tool")) return `${name} is finished.`;
    return {
      calls: [bash("node build.js"), bash("echo forbidden"), tool("notebook", { page: name, text: `From ${name}.` })],
    };
  }
  await play(pi, "Split it.", tool("spawn", { tasks: ["TASK-one", "TASK-two"] }), child, child, child, child);
  expect(last().latest).toMatch(/one is finished[\s\S]*two is finished/);
  const children = model.requests.slice(from + 1, -1);
  for (const { all, tools, system } of children) {
    expect(all).toContain("Fix the pool.");
    expect(all).not.toContain("Wrote plan");
    expect(all).toContain("plan");
    expect(system).toContain("<waymark-policy>");
    expect(`${system}${all}`.match(/Always indent with tabs/g)).toHaveLength(1);
    expect(tools).toEqual(expect.arrayContaining(["bash", "waymark", "count_lines"]));
    expect(tools.filter((name) => /spawn|handoff/.test(name))).toEqual([]);
  }
  const answered = children.filter(({ messages }) => messages.some(({ role }) => role === "tool"));
  expect(answered).toHaveLength(2);
  for (const { latest } of answered) {
    // A whole digest, though the parent and the other child have run the same command.
    expect(latest).toMatch(/FAIL[\s\S]*error E4012[\s\S]*The neighbour says no/);
    expect(latest).not.toMatch(/same|unchanged|identical/i);
  }
  expect(await pi.prompt("/notebook")).toMatch(/(?=[\s\S]*From one)(?=[\s\S]*From two)/);
  const progress = pi.events.filter(
    ({ type, toolName }) => type === "tool_execution_update" && toolName === "waymark_spawn",
  );
  expect(JSON.stringify(progress)).toContain("child 2: running, bash node build.js");

  await play(pi, "Once more.", tool("spawn", { tasks: ["Fail."] }), { status: 400, text: "no such model" });
  expect(last().latest).toMatch(/failed[\s\S]*no such model/);

  const pidFile = join(project.dir, "pid");
  model.script(tool("spawn", { tasks: ["Wait."] }), bash("echo $$ > pid; exec sleep 60"));
  const running = pi.prompt("Wait.").catch(() => {});
  const pid = await until(() => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")));
  await pi.send("abort");
  await running;
  await until(() => !isAlive(pid), 5000);
  await play(pi, "Still there?");
  expect(last().all).toMatch(/stopped before it answered|aborted/);
});
