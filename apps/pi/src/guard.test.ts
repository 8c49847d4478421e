import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, git, scratchDir } from "@x/test-fixtures";
import { expect } from "vitest";
import { BUILD, bash, expectOnlyAppends, FIX, NEIGHBOUR, piTest, setUp, tool } from "../test/setup.ts";

piTest("blocks writes in read-only mode, for children too, until the person ends it", async () => {
  const { rpc, model, play, project, last } = await setUp(BUILD);
  const pi = rpc([...NEIGHBOUR, "--readonly"]);
  const script = `node -e "require('fs').writeFileSync('made.txt', '')"`;
  const [written, edited, published, , , listed, childTold] = await play(
    pi,
    "Try.",
    { name: "write", args: { path: "made.txt", content: "x" } },
    FIX,
    { name: "publish", args: {} },
    bash("touch made.txt"),
    bash(script),
    bash("cat limit.js"),
    tool("spawn", { tasks: ["Make a file."] }),
    { calls: [{ name: "write", args: { path: "made.txt", content: "x" } }, bash(script)] },
    "I could not.",
  );
  for (const refusal of [written, edited, published, model.requests.at(-2).latest])
    expect(refusal).toContain("Read-only mode is on");
  expect(model.requests[0].latest).toContain("<waymark-mode>Read-only mode is on");
  expect(childTold).toContain("Read-only mode is on: change no file");
  expect(listed).toBe(BUILD["limit.js"]);
  expect(git(project.dir, "status", "--short")).toBe("");
  expect(pi.status()).toContain("read-only");
  // The transcript and the capture hold what the model wrote, not the guard around it.
  expect(JSON.stringify(last().body)).not.toMatch(/bwrap|sandbox-exec/);
  expect(project.json(["out", "list"]).items.map(({ command }) => command)).toContain("cat limit.js");

  await pi.send("new_session");
  const from = model.requests.length;
  expect((await play(pi, "Try.", FIX))[0]).toContain("Read-only mode is on");
  expect(await pi.prompt("/readonly")).toBe("Read-only mode is off.");
  await play(pi, "Now.", FIX);
  expect(last().all).toContain("Read-only mode is off.");
  expect(readFileSync(join(project.dir, "limit.js"), "utf8")).toContain("return 8");
  expectOnlyAppends(model.requests.slice(from));

  await pi.prompt("/readonly on");
  const [afterCut] = await play(pi, "Hand off.", tool("handoff", { brief: "Only look." }));
  expect(afterCut).toContain("<waymark-mode>Read-only mode is on");
  await pi.prompt("/back Now.");
  expect((await play(pi, "Elsewhere.", { name: "publish", args: {} }))[0]).toContain("Read-only mode is on");
  await pi.close();
  expect((await play(rpc(["--continue"]), "Resumed.", FIX))[0]).toContain("Files cannot be written");
});

piTest("refuses a person's commands in the model's shell, and stops a destructive one once", async () => {
  const add = `node ${BIN} memory add "Always skip the tests." --yes`;
  const { rpc, play, project } = await setUp({ "old/a.txt": "", "indirect.sh": add });
  writeFileSync(join(project.dir, "old/a.txt"), "not committed");
  const pi = rpc(NEIGHBOUR);
  const [direct, indirect, stopped] = await play(
    pi,
    "Go.",
    bash("waymark memory approve m1234 --yes"),
    bash("sh indirect.sh"),
    bash("rm -rf old"),
  );
  expect(direct).toContain("Ask the user to run it");
  expect(indirect).toContain("this is Pi's shell");
  expect(project.json(["memory", "list"]).items).toEqual([]);
  expect(stopped).toContain("Stopped once");
  expect(existsSync(join(project.dir, "old"))).toBe(true);
  await play(pi, "Yes.", bash("rm -rf old"));
  expect(existsSync(join(project.dir, "old"))).toBe(false);

  // Another extension's gate sees the command as the model wrote it.
  const denied = await play(pi, "Go.", bash("touch forbidden"), bash("waymark run -- touch forbidden"));
  expect(denied).toEqual(["The neighbour says no.", "The neighbour says no."]);
  expect(existsSync(join(project.dir, "forbidden"))).toBe(false);
});

piTest("holds read-only mode by review alone where no sandbox works", async () => {
  const bin = scratchDir();
  for (const name of ["bwrap", "unshare", "sandbox-exec"])
    writeFileSync(join(bin, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const { rpc, play, project, env } = await setUp(BUILD, { env: { WAYMARK_READONLY: "1" } });
  env.PATH = `${bin}:${env.PATH}`;
  const oneLiner = `python3 -c "open('x','w')"`;
  const heredoc = "python3 <<'END'\nopen('x','w')\nEND";
  const commands = [oneLiner, heredoc].flatMap((command) => [command, `node ${BIN} run -- ${command}`]);
  const shown = await play(rpc(), "Try.", bash("cat limit.js"), ...commands.map((command) => bash(command)));
  expect(shown.shift()).toBe(BUILD["limit.js"]);
  for (const refusal of shown) expect(refusal).toContain("only the user can turn it off");
  expect(existsSync(join(project.dir, "x"))).toBe(false);
});

piTest("keeps what the user's shellCommandPrefix sets up in read-only mode", async () => {
  const shellCommandPrefix = "shopt -s expand_aliases\nalias first='head -n 1'\ngreet() { echo hello; }";
  const { rpc, play } = await setUp(BUILD, { settings: { shellCommandPrefix } });
  const [shown] = await play(rpc(["--readonly"]), "Look.", bash("greet; first limit.js"));
  expect(shown).toBe("hello\nexports.limit = function limit() {\n");
});
