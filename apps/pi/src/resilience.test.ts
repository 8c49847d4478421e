import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, ROOT, readTree, scratchDir, until, writeFiles } from "@x/test-fixtures";
import { expect } from "vitest";
import { BUILD, bash, FIX, piTest, setUp, tool } from "../test/setup.ts";

const childrenOf = (pid) =>
  execFileSync("pgrep", ["-P", `${pid}`], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map(Number);

piTest(
  "goes on with Pi's own output when no store can be opened, and stays out of the way when turned off",
  async () => {
    const home = join(scratchDir({ file: "" }), "file", "home");
    const broken = await setUp({ ...BUILD, ".waymark/local": "" }, { env: { WAYMARK_HOME: home } });
    const pi = broken.rpc();
    const [shown, refused] = await broken.play(
      pi,
      "Go.",
      bash("node build.js"),
      tool("remember", { claim: "The build needs a positive limit." }),
    );
    expect(shown).toMatch(/compiling module 3000[\s\S]*exited with code 2/);
    expect(refused).toMatch(/ENOTDIR|not a directory/);
    expect(pi.events.some(({ method }) => method === "notify")).toBe(true);

    const off = await setUp(BUILD, { env: { WAYMARK: "off" } });
    off.model.script(bash("node build.js"), "Done.");
    expect(await off.run(["-p", "Go."])).toEqual({ status: 0, stdout: "Done.\n", stderr: "" });
    expect(off.last().tools).toEqual(["read", "bash", "edit", "write"]);
    expect(off.last().system).not.toContain("<waymark");
    expect(off.last().latest).toContain("[Showing lines");
  },
);

piTest("goes on when every file of its home is damaged, or is from a later version", async () => {
  const { rpc, play, project } = await setUp(BUILD);
  const pi = rpc();
  const work = [
    bash("node build.js"),
    tool("remember", { claim: "The build needs a positive limit." }),
    tool("decide", { context: "Pool limit", choices: ["8", "16"], chosen: 1, files: ["limit.js"] }),
    { name: "read", args: { path: "limit.js" } },
  ];
  await play(pi, "Go.", ...work, tool("handoff", { brief: "Go on." }));
  for (const content of ["\0{ not json\n", '{"v":999,"id":"x","type":"unknown"}\n']) {
    const names = [...Object.keys(readTree(project.home)), "config.json"];
    writeFiles(project.home, Object.fromEntries(names.map((name) => [name, content])));
    await pi.send("new_session");
    const [built, , , read] = await play(pi, "Always run the build first.", ...work);
    expect(built).toContain("compiling module 3000");
    expect(read).toContain("return 0");
  }
  expect((await play(pi, "Fix it.", FIX))[0]).toContain("Successfully");
  expect(await pi.close()).toBe(0);
});

piTest("hands off in print mode, and leaves no process behind", async () => {
  const { run, model, last } = await setUp(BUILD);
  let started = [];
  model.script(
    tool("nav", { action: "outline", target: "limit.js" }),
    bash("echo $PPID"),
    ({ latest }) => {
      started = childrenOf(latest.trim());
      return tool("handoff", { brief: "Only the summary is left." });
    },
    "Finished.",
  );
  expect(await run(["-p", "Outline it."])).toEqual({ status: 0, stdout: "Finished.\n", stderr: "" });
  expect(last().all).toContain("Only the summary is left.");
  expect(started).not.toEqual([]);
  await until(() => !started.some(isAlive), 2000);
});

piTest("ends a language server with each session, and when Pi is killed or only prints its help", async () => {
  const { rpc, run, play, project } = await setUp({ "a.py": "def f(): pass\nf()\n" });
  const pidFile = join(scratchDir({ pids: "" }), "pids");
  const command = [process.execPath, join(ROOT, "packages/nav/test/fixtures/server.mjs"), "plain", pidFile];
  writeFiles(project.home, { "config.json": JSON.stringify({ nav: { servers: { python: { command } } } }) });
  const started = () => readFileSync(pidFile, "utf8").trim().split(" ").map(Number);
  const lookUp = tool("nav", { action: "references", target: "a.py::f" });
  const pi = rpc();
  for (let session = 0; session < 3; session++) {
    expect((await play(pi, "Go.", lookUp))[0]).toContain("(incomplete: node did not confirm 1");
    await pi.send("new_session");
    await until(() => !started().some(isAlive), 2000);
  }
  await play(pi, "Go.", lookUp);
  const all = [...started(), ...childrenOf(pi.pid)];
  expect(all.filter(isAlive).length).toBeGreaterThan(1);
  process.kill(pi.pid, "SIGTERM");
  await until(() => !all.some(isAlive), 2000);

  // `run` ends only once nothing holds Pi's output open.
  expect(await run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--readonly") });
});
