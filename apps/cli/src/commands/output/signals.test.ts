import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, scratchProject, until } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";

const WAYMARK = `"${process.execPath}" "${BIN}"`;
const CHILD = `
const log = (text) => fs.appendFileSync("log", text + "\\n");
process.on("SIGINT", () => { log("interrupt"); setTimeout(() => { log("cleaned"); process.exit(130); }, Number(process.argv[2])); });
setTimeout(() => log("ready"), 300);
setInterval(() => fs.existsSync("end") && process.exit(0), 50);`.replace(
  "const log",
  'const fs = require("fs"); const log',
);

/** Starts a shell line in a process group of its own, and waits until the child is ready. */
async function started(line) {
  const project = scratchProject({ "child.cjs": CHILD });
  const shell = spawn("bash", ["-c", line], { cwd: project.dir, env: project.env, detached: true, stdio: "ignore" });
  const log = () => (existsSync(join(project.dir, "log")) ? readFileSync(join(project.dir, "log"), "utf8") : "");
  await until(log);
  return { ...project, shell, log, ended: once(shell, "exit") };
}

describe.runIf(process.platform === "linux")("as without the wrapper", () => {
  it("gives the command one Ctrl-C and all the time that it takes, and ends a loop around it", async () => {
    const { shell, log, ended } = await started(
      `for n in 1 2; do ${WAYMARK} run -- "${process.execPath}" child.cjs 2500; done`,
    );
    process.kill(-shell.pid, "SIGINT");
    await ended;
    expect(log()).toBe("ready\ninterrupt\ncleaned\n");
  });

  it("goes on through a hang-up under nohup", async () => {
    const { shell, dir, json, ended } = await started(
      `nohup ${WAYMARK} run -- sh -c 'sleep 0.2; echo > log; until [ -e end ]; do sleep 0.05; done'`,
    );
    process.kill(-shell.pid, "SIGHUP");
    await sleep(400);
    spawnSync("touch", [join(dir, "end")]);
    await ended;
    expect(json(["out", "list"]).items[0]).toMatchObject({ state: "exited", exitCode: 0 });
  });

  it.runIf(!spawnSync("script", ["--version"]).error)("leaves a prompt on the terminal alone", () => {
    const { dir, env } = scratchProject();
    const line = `${WAYMARK} run -- sh -c 'echo hi; printf Password: > /dev/tty; sleep 2.5'`;
    expect(String(spawnSync("script", ["-qc", line, "/dev/null"], { cwd: dir, env }).stdout)).toBe("Password:hi\r\n");
  });

  it("keeps all of a stalled run's capture while others fill the quota", async () => {
    const line = `exec ${WAYMARK} run -- sh -c 'echo early; sleep 0.2; echo > log; until [ -e end ]; do sleep 0.05; done; echo late'`;
    const { shell, dir, home, json, waymark, ended } = await started(line);
    const [{ id }] = json(["out", "list"]).items;
    shell.kill("SIGSTOP");
    spawnSync("find", [home, "-name", `${id}.*`, "-exec", "touch", "-d", "1 minute ago", "{}", "+"]);
    const { removed } = json(["out", "prune", "--everything"]);
    shell.kill("SIGCONT");
    spawnSync("touch", [join(dir, "end")]);
    await ended;
    expect([removed, waymark(["out", "raw", id]).stdout]).toEqual([0, "early\nlate\n"]);
  });

  it("names the fault and the next step", () => {
    const { dir, env, waymark, json } = scratchProject();
    const full = spawnSync("sh", ["-c", `${WAYMARK} run --exact -- echo hi > /dev/full`], {
      cwd: dir,
      env,
      encoding: "utf8",
    });
    expect(full).toMatchObject({
      status: 125,
      stderr: expect.stringMatching(/^waymark: .*could not be passed on.*\n.*out raw last.*\n$/),
    });
    for (const words of [
      ["cd", "x"],
      ["CI=1", "make"],
    ])
      expect(waymark(["run", "--", ...words]).stderr).toContain("sh -c");
    expect(waymark(["run", "--background", "--", "no-such-program"])).toMatchObject({ status: 127, stdout: "" });
    const { id } = json(["run", "--background", "--", "echo", "bye"]);
    const watched = waymark(["out", "watch", id, "--until", "listening"]);
    expect(watched).toMatchObject({ status: 1, stderr: expect.stringContaining("/listening/ never came") });
    expect(watched.stderr).not.toContain("PASS");
  });
});
