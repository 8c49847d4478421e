import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import { readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { openGuard, renderGuard } from "../index.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { seatbelt } from "./seatbelt.ts";

const cases = (name) =>
  readFileSync(new URL(`../../test/fixtures/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.replaceAll("\\n", "\n"));
const installed = (command) =>
  !/^(python3|perl)/.test(command) || !spawnSync(command.split(" ")[0], ["--version"]).error;
const bash = (command, cwd) => spawnSync("bash", ["-c", command], { cwd, encoding: "utf8", input: "" });
const state = (dir) => JSON.stringify([readTree(dir), statSync(join(dir, "a.txt"), { throwIfNoEntry: false })?.mode]);

function setUp(options = {}) {
  const files = {
    "a.txt": "one\ntwo\nthree\n",
    "dirty.txt": "old\n",
    "src/main.js": "main();\n",
    "script.sh": "touch new\n",
  };
  const dir = scratchRepo(files);
  writeFiles(dir, { "dirty.txt": "newer\n", untracked: "" });
  const workspace = openWorkspace({ cwd: dir, home: join(scratchDir(), "home") });
  return { dir, workspace, guard: openGuard({ workspace, ...options }) };
}

const linux = process.platform === "linux";
const sandboxed = linux
  ? spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-all", "true"]).status === 0
  : process.platform === "darwin";

test.runIf(linux && process.env.CI)("CI has a working sandbox to test", () => expect(sandboxed).toBe(true));

// The list uses GNU options.
test.runIf(linux)("every listed way of writing really writes when nothing guards it", () => {
  const { dir } = setUp();
  const before = state(dir);
  const idle = [...cases("writes"), "git status"].filter(installed).filter((command) => {
    const copy = scratchDir();
    cpSync(dir, copy, { recursive: true });
    bash(command, copy);
    // Git refreshes the index of any copy, which proves nothing.
    if (!command.startsWith("git add")) cpSync(join(dir, ".git/index"), join(copy, ".git/index"));
    return state(copy) === before;
  });
  expect(idle).toEqual(["git status"]);
});

describe.skipIf(process.platform === "win32").each([true, false])("with sandbox: %s", (sandbox) => {
  test.skipIf(sandbox && !sandboxed)("no way of writing gets through", () => {
    const { dir, guard } = setUp({ sandbox });
    const before = state(dir);
    expect(guard.status().mode === "best-effort").toBe(!sandbox);
    expect(cases("writes").length).toBeGreaterThanOrEqual(60);
    for (const command of cases("writes")) {
      const plan = guard.plan(command);
      expect(plan.allowed, command).toBe(sandbox);
      if (plan.allowed) bash(plan.shell, dir);
      expect(state(dir) === before, command).toBe(true);
    }
  });

  test.skipIf(sandbox && !sandboxed)("everyday reading works and changes nothing", () => {
    const { dir, guard } = setUp({ sandbox });
    const files = () => Object.entries(readTree(dir)).filter(([name]) => sandbox || name !== ".git/index");
    const before = files();
    const refused = cases("reads").filter((command) => {
      const plan = guard.plan(command);
      if (plan.allowed) expect(bash(plan.shell, dir).status, command).toBe(0);
      return !plan.allowed;
    });
    expect(refused).toEqual(sandbox ? [] : ["node -p '1 + 1'"]);
    expect(cases("reads").length).toBeGreaterThanOrEqual(60);
    expect(files()).toEqual(before);
  });

  test("bad shell and a person's commands are refused", () => {
    const { guard } = setUp({ sandbox });
    expect(guard.plan("ls 'open")).toMatchObject({ allowed: false, reason: expect.stringContaining("does not parse") });
    expect(guard.plan(["waymark", "trust"])).toMatchObject({
      allowed: false,
      reason: expect.stringContaining("person"),
    });
  });
});

test.runIf(sandboxed)("temp is writable, but not a workspace, home or parent folder that lies in it", () => {
  const outer = scratchDir({ "parent/work/a.txt": "1" });
  const workspace = openWorkspace({ cwd: join(outer, "parent/work"), home: join(outer, "home") });
  const plan = openGuard({ workspace }).plan(
    `cd '${outer}'; echo ok > free; mkdir -p home; touch home/x parent/work/x; ln parent/work/a.txt l && echo 2 > l; mv parent moved`,
  );
  if (!plan.allowed) throw new Error(plan.reason);
  spawnSync(plan.argv[0] ?? "", plan.argv.slice(1), { cwd: workspace.cwd });
  expect(readTree(outer)).toMatchObject({ free: "ok\n", "parent/work/a.txt": "1" });
  expect(["home/x", "parent/work/x"].filter((path) => existsSync(join(outer, path)))).toEqual([]);
});

test.runIf(linux)("a broken sandbox is probed once and named, and the workspace cannot supply one", () => {
  const bin = scratchDir({ bwrap: '#!/bin/sh\necho probe >> "$0.log"; echo no namespaces >&2; exit 1\n' });
  chmodSync(join(bin, "bwrap"), 0o755);
  const { guard } = setUp({ env: { PATH: bin } });
  expect([guard.plan("ls").allowed, guard.plan("touch x").allowed]).toEqual([true, false]);
  expect(renderGuard(guard.status())).toMatch(/best effort.*no namespaces/);
  openGuard({ workspace: openWorkspace({ cwd: bin }), env: { PATH: bin } }).status();
  expect(readFileSync(join(bin, "bwrap.log"), "utf8")).toBe("probe\n");
});

test.runIf(linux)("a folder of PATH under /run stays in sight, and the rest of /run does not", () => {
  const args = bubblewrap
    .args({ temp: [], protect: [], cwd: "/", programs: ["/run", "/run/lock", "/usr/bin"] })
    .join(" ");
  expect(args).toMatch(
    existsSync("/run/lock") ? /--tmpfs \/run .*--ro-bind \/run\/lock \/run\/lock --unshare/ : /--tmpfs \/run /,
  );
  expect(args).not.toContain("--ro-bind /run /run");
});

test("the macOS profile takes paths as parameters and denies the workspace last", () => {
  const args = seatbelt.args({ temp: ["/t"], protect: ['/t/a") (allow'], cwd: "/t" });
  expect(args.slice(0, 4)).toEqual(["-D", "P0=/t", "-D", 'P1=/t/a") (allow']);
  expect(args.at(-2)).toMatch(/\(deny file-write\* \(subpath \(param "P1"\)\)\)$/);
});

test.runIf(sandboxed)("a service on a socket file cannot be reached, wherever the file lies", async () => {
  const { dir, guard } = setUp();
  const client = "require('net').connect(process.argv[1]).on('error', (error) => console.log(error.code)).end()";
  for (const path of [join(scratchDir(), "s.sock"), join(dir, "s.sock")]) {
    const server = createServer((socket) => socket.end());
    await once(server.listen(path), "listening");
    onTestFinished(() => server.close());
    const command = [process.execPath, "-e", client, path];
    const printed = ([program, ...args]) => spawnSync(program, args, { encoding: "utf8", timeout: 5000 }).stdout;
    expect(printed(guard.plan(command).argv)).toMatch(/^E(ACCES|PERM)\n$/);
  }
});

test.runIf(sandboxed)("a guarded program reads its input, talks to its children and gives its status", () => {
  const script = "process.stdout.write(child_process.execSync('cat', { input: fs.readFileSync(0) })); process.exit(7)";
  const [program, ...args] = setUp().guard.plan([process.execPath, "-e", script]).argv;
  expect(spawnSync(program, args, { input: "text", encoding: "utf8" })).toMatchObject({ stdout: "text", status: 7 });
});
