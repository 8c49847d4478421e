import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { createHarness } from "@x/harness";
import { BIN, ROOT, readTree, scratchProject } from "@x/test-fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const DECIDE = "dec add --context Queue --choice SQLite --choice Redis --decision 1 --maker agent";

// Writes to every store in turn, and says so after each write that was acknowledged.
const WRITER = `
import { writeSync } from "node:fs";
import { createHarness } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/bin/harness.js")).href)};
const harness = createHarness();
const { captures, memory, decisions } = harness.libraries;
const say = (...words) => writeSync(1, words.join(" ") + "\\n");
for (let at = 0; ; at++) {
  const word = process.argv[1] + "x" + at;
  say("capture", (await (await captures()).ingest({ command: word, output: word.repeat(2000), exitCode: 0 })).id);
  say("memory", (await memory()).note("The flag " + word + " is set.").id);
  say("memory", (await memory()).add({ claim: word + " needs " + word + "y." }).record.id);
  const choices = [{ text: "Keep " + word }, { text: "Drop it" }];
  say("decision", (await decisions()).add({ context: word, choices, chosen: 1, maker: "agent" }).id);
}`;

test.skipIf(process.platform === "win32")("writers killed at seeded moments lose nothing acknowledged", async () => {
  const { dir, home, env, waymark } = scratchProject();
  const acknowledged = { capture: [], memory: [], decision: [] };
  for (const [round, delay] of fc.sample(fc.integer({ min: 0, max: 40 }), { seed: 7, numRuns: 6 }).entries()) {
    const child = spawn(process.execPath, ["--input-type=module", "-e", WRITER, `r${round}`], {
      cwd: dir,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(child, "exit");
    for await (const line of createInterface({ input: child.stdout })) {
      const [store, id] = line.split(" ");
      acknowledged[store].push(id);
      if (store === "decision") setTimeout(() => child.kill("SIGKILL"), delay);
    }
    expect((await ended)[1]).toBe("SIGKILL");
  }
  const { captures, memory, decisions } = createHarness({ cwd: dir, home }).libraries;
  for (const id of acknowledged.capture) expect((await (await captures()).verify(id)).problems).toEqual([]);
  for (const id of acknowledged.memory) expect((await memory()).get(id).id).toBe(id);
  for (const id of acknowledged.decision) expect((await decisions()).get(id).id).toBe(id);
  expect(waymark(DECIDE.split(" ")).status).toBe(0);
});

const SANDBOX = ["--dev-bind", "/", "/"];
const hasBwrap = spawnSync("bwrap", [...SANDBOX, "--size", "65536", "--tmpfs", "/mnt", "true"]).status === 0;

describe.runIf(hasBwrap)("on a real mount", () => {
  /** Runs a script with `w` as the command, and gives all that it printed. */
  function inside({ dir, env }, mounts, script) {
    const define = 'exec 2>&1; w() { "$0" "$BIN" "$@"; }; ';
    const args = [...SANDBOX, ...mounts, "sh", "-c", define + script, process.execPath];
    return spawnSync("bwrap", args, { cwd: dir, env: { ...env, BIN }, encoding: "utf8" }).stdout;
  }
  const WRITES = `w memory add --yes "Deploys wait for review."; echo "status $?"; w ${DECIDE}; echo "status $?";
    echo text | w note write page; echo "status $?"`;

  test("a read-only home still answers, and each write says why it failed", () => {
    const project = scratchProject({ "cart.py": "def total():\n    return 3\n" });
    project.waymark(["memory", "add", "--yes", "Prices are integer cents."]);
    const before = readTree(project.home);
    const reads = "w memory recall prices; w nav show cart.py::total; w run -- echo ran; w out raw last";
    const output = inside(project, ["--ro-bind", project.home, project.home], `${reads}; ${WRITES}`);
    expect(output).toMatch(/integer cents[\s\S]*return 3[\s\S]*ran\nran\n/);
    expect(output.match(/read-only.*\n.*WAYMARK_HOME.*\nstatus 1/g), output).toHaveLength(3);
    expect(readTree(project.home)).toEqual(before);
  });

  test("a full disk refuses each write by name, and loses nothing", () => {
    const project = scratchProject();
    mkdirSync(project.home);
    const script = `w memory add --yes "Prices are integer cents."; cat /dev/zero > "$WAYMARK_HOME/filler";
      w ${DECIDE}; echo "status $?"; echo text | w note write page; echo "status $?";
      w run -- sh -c 'seq 50000; echo "error: the cause"; exit 3'; echo "status $?";
      rm "$WAYMARK_HOME/filler"; w ${DECIDE}; w dec list; w memory list`;
    const output = inside(project, ["--size", "262144", "--tmpfs", project.home], script);
    expect(output.match(/The disk is full.*\nstatus 1/g), output).toHaveLength(2);
    expect(output).toMatch(/error: the cause[\s\S]*status 3[\s\S]*Queue[\s\S]*integer cents/);
  });
});
