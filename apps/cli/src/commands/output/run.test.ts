import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, git, isAlive, scratchDir, scratchProject, until } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";

const node = (script) => [process.execPath, "-e", script];
const LOG = node(
  "for (let n = 0; n < 3000; n++) console.log('step', n); console.log('error: it broke'); process.exitCode = 3",
);

it("digests a long failure, exits as the command did, and gives the rest on request", () => {
  const { waymark, json, dir } = scratchProject();
  const { id, exitCode, text } = json(["run", "--", ...LOG]);
  expect(exitCode).toBe(3);
  expect(text).toMatch(/^FAIL exit 3[\s\S]*3001: error: it broke/);
  expect(waymark(["out", "show", id, "-1"]).stdout).toBe("3001: error: it broke\n");
  expect(json(["out", "search", id, "step 29", "--limit", "2"])).toMatchObject({ omitted: 109 });
  expect(waymark(["out", "transform", "last", "match=^step", "count"]).stdout).toBe("3000\n");
  expect(waymark(["out", "raw", id]).stdout.split("\n")).toHaveLength(3002);
  expect(git(dir, "status", "--porcelain")).toBe("");
});

it("says that the repository's settings wait to be trusted", () => {
  const { waymark } = scratchProject({ ".waymark/config.json": '{"memory":{"review":"auto"}}' });
  expect(waymark(["run", "--", ...node("")]).stderr).toMatch(/memory\.review.*waymark trust/);
});

it("takes Codex's thread as the reader", () => {
  const { waymark } = scratchProject();
  const run = () => waymark(["run", "--", ...LOG], { env: { CODEX_THREAD_ID: "t1" } });
  expect(run().status).toBe(3);
  expect(run().stdout).toContain("Unchanged since");
});

it("passes stdin on, and with --exact keeps both streams and every byte", () => {
  const { waymark } = scratchProject();
  const input = Buffer.alloc(300_000, Buffer.from([0xd6, 0xd0, 0xce, 0xc4, 0, 27]));
  const result = waymark(
    ["run", "--exact", "--", ...node("console.error('aside'); process.stdin.pipe(process.stdout)")],
    { input },
  );
  expect(result.bytes.equals(input)).toBe(true);
  expect(result.stderr).toBe("aside\n");
  expect(waymark(["out", "raw", "last"]).bytes.length).toBe(input.length + 6);
});

it("runs a launcher script from a folder with spaces", () => {
  const windows = process.platform === "win32";
  const { waymark, dir } = scratchProject({
    "my tools/tool.cmd": windows ? "@echo ran %1" : '#!/bin/sh\necho ran "$1"',
  });
  if (!windows) spawnSync("chmod", ["+x", join(dir, "my tools/tool.cmd")]);
  expect(waymark(["run", "--", join(dir, "my tools/tool.cmd"), "--json"]).stdout).toMatch(/^ran "?--json/);
});

it("explains misuse with exit code 2 and no stack trace", () => {
  const { waymark } = scratchProject();
  for (const [args, cause] of [
    [["run"], "An argument is missing"],
    [["run", "--budget", "9", "--", "true"], "A budget is from 256 bytes"],
    [["run", "--interest", "(", "--", "true"], "Invalid regular expression"],
    [["out", "peek"], 'There is no command "peek"'],
  ]) {
    expect(waymark(args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(new RegExp(`^waymark: ${cause}.*\\n(.*\\n)?$`)),
    });
  }
});

it("passes output through with one warning when nothing can be written", () => {
  const { waymark } = scratchProject({ ".waymark": "" });
  const result = waymark(["run", "--", ...LOG], { env: { WAYMARK_HOME: join(scratchDir({ file: "" }), "file/home") } });
  expect(result.stdout.split("\n")).toHaveLength(3002);
  expect(result).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/^waymark: This output is not being kept: .*\n$/),
  });
});

it("refuses --background inside Codex's sandbox, and says why", () => {
  const result = scratchProject().waymark(["run", "--background", "--", "true"], {
    env: { CODEX_SANDBOX_NETWORK_DISABLED: "1" },
  });
  expect(result).toMatchObject({ status: 125, stderr: expect.stringContaining("sandbox ends background processes") });
});

describe.runIf(process.platform !== "win32")("signals", () => {
  async function started() {
    const project = scratchProject();
    const script = "echo partial; sleep 60 & echo $! > pid.tmp; mv pid.tmp pid; wait";
    const child = spawn(process.execPath, [BIN, "run", "--", "sh", "-c", script], {
      cwd: project.dir,
      env: project.env,
      detached: true,
    });
    await until(() => existsSync(join(project.dir, "pid")) && project.waymark(["out", "raw", "last"]).stdout);
    return { ...project, child, pid: Number(readFileSync(join(project.dir, "pid"))) };
  }

  it("ends the whole tree on Ctrl-C and prints the output so far", async () => {
    const { child, pid } = await started();
    child.kill("SIGINT");
    const [[text], [code]] = await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
    expect([String(text), code, isAlive(pid)]).toEqual(["partial\n", 130, false]);
  });

  it("goes down with its command when a host kills the group, and the capture says so", async () => {
    const { child, pid, waymark } = await started();
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
    await until(() => !isAlive(pid));
    expect(waymark(["out", "list"]).stdout).toContain("UNKNOWN interrupted: its wrapper was killed");
    expect(waymark(["out", "show", "last"]).stdout).toBe("1: partial\n");
  });

  it("stops an endless command when the reader of --exact goes away", () => {
    const { dir, env } = scratchProject();
    const { stdout } = spawnSync("sh", ["-c", '"$0" "$1" run --exact -- yes | head -n 1', process.execPath, BIN], {
      cwd: dir,
      env,
      timeout: 30_000,
    });
    expect(String(stdout)).toBe("y\n");
  });
});

// A small file system in a private mount namespace is a disk that really fills.
const onSmallDisk = (script, options) =>
  spawnSync("unshare", ["-rm", "sh", "-c", script], { encoding: "utf8", ...options });

describe.runIf(onSmallDisk("mount -t tmpfs none /mnt").status === 0)("a disk that fills", () => {
  function failWithRoom(room) {
    const { dir, env } = scratchProject();
    const waymark = `"${process.execPath}" "${BIN}"`;
    const script = `mount -t tmpfs -o size=4m none "$WAYMARK_HOME"; ${waymark} run -- echo early
    head -c ${room} /dev/zero > "$WAYMARK_HOME/room"; cat /dev/zero > "$WAYMARK_HOME/filler"; rm "$WAYMARK_HOME/room"
    ${waymark} run -- sh -c 'seq 400000; echo "error: it broke"; exit 3'; echo "status $?"
    ${waymark} out verify`;
    return onSmallDisk(script, { cwd: dir, env: { ...env, WAYMARK_HOME: scratchDir() } }).stdout;
  }

  it("during a run still gives the cause, and loses no earlier capture", () => {
    expect(failWithRoom(100_000)).toMatch(
      /the disk is full[\s\S]*400001: error: it broke\nstatus 3\n2 captures checked, 0 damaged/,
    );
  });

  it("before a run leaves no damaged capture, and the output is kept in the worktree", () => {
    expect(failWithRoom(0)).toMatch(/400001: error: it broke\nMore: .*\nstatus 3\n2 captures checked, 0 damaged/);
  });
});
