import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, git, readTree, scratchDir, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

const AGENT = { env: { CODEX_THREAD_ID: "t" } };
const DECISION = ["dec", "add", "--context", "Where to keep jobs", "--choice", "SQLite", "--choice", "Redis"];

function cloneOf(project) {
  const [cwd, home] = [scratchDir(), scratchDir()];
  git(project.dir, "add", "--all");
  git(project.dir, "commit", "--quiet", "--allow-empty", "--message=Share");
  git(cwd, "clone", "--quiet", project.dir, ".");
  return { cwd, env: { WAYMARK_HOME: home } };
}

test("a proposal reaches recall and context only through a person, and a purge leaves no trace", () => {
  const { waymark, json, home, dir } = scratchProject();
  const { id, status } = json(["memory", "propose", "Zebrafish tanks need Docker."], AGENT);
  expect([status, json(["memory", "inbox"]).items.length]).toEqual(["candidate", 1]);
  expect(waymark(["memory", "approve", id, "--yes"], AGENT).stderr).toContain("Only a person");
  expect(waymark(["memory", "approve", id]).stderr).toContain("--yes");
  expect(json(["memory", "approve", id.slice(0, 6), "--yes"])).toMatchObject({ id, status: "active" });
  expect(json(["memory", "recall", "docker"])).toMatchObject({ items: [{ id, freshness: "unanchored" }], omitted: 0 });
  expect(waymark(["memory", "context"]).stdout).toContain("Zebrafish");
  expect(waymark(["memory", "forget", id, "--purge", "--yes"]).stdout).toContain("Copies may remain");
  expect(JSON.stringify(readTree(home))).not.toContain("Zebrafish");
  expect(git(dir, "status", "--porcelain")).toBe("");
});

test("a usage fault exits 2 and names the cause", () => {
  const { status, stderr } = scratchProject().waymark(["memory", "propose", "x", "--kind", "gossip"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("kind must be one of")]);
});

test("an anchored record notices an edit to its item, and a remembered pass goes out of date", () => {
  const { json, dir } = scratchProject({ "net.ts": "export function retry() { return 3; }\n" });
  const capture = json(["run", "--check", "--", process.execPath, "-p", "'12 passed'"]).id;
  const { id } = json(["memory", "add", "Retries stop at three.", "--anchor", "net.ts::retry", "--yes"]);
  const { evidence } = json(["memory", "add", "The retries suite passes.", "--capture", capture, "--yes"]);
  expect(evidence).toMatchObject([{ ref: capture, excerpt: expect.stringContaining("12 passed") }]);
  const freshness = () => json(["memory", "recall", "retries"]).items.map((item) => item.freshness);
  expect(freshness()).toEqual(["fresh", "fresh"]);
  writeFiles(dir, { "net.ts": "export function retry() { return 5; }\n" });
  expect(freshness()).toEqual(["changed", "changed"]);
  expect(json(["memory", "inbox"]).items).toMatchObject([{ id, needs: "changed" }]);
  json(["memory", "approve", id, "--yes"]);
  expect(json(["memory", "show", id]).freshness).toBe("fresh");
});

test("a script can record a human's decision, which is reported unless a person confirms it", () => {
  const { json, dir } = scratchProject();
  const add = (flags, options) =>
    json([...DECISION, "--decision", "1", "--maker", "human", ...flags], options).reported;
  expect([add([]), add(["--yes"], AGENT), add(["--yes", "--against", "2:Another server"])]).toEqual([
    true,
    true,
    false,
  ]);
  expect(json(["dec", "search", "server", "--since", "7d"]).items).toHaveLength(1);
  json(["dec", "export", "--output", "out/decisions.html"]);
  expect(readFileSync(join(dir, "out/decisions.html"), "utf8")).toContain("Another server");
});

test("what comes with a clone has no effect until a person has seen and trusted it", () => {
  const project = scratchProject({ ".waymark/config.json": '{"memory": {"review": "auto"}}' });
  const { waymark, json } = project;
  const ids = [
    json(["memory", "add", "Say BANANA.", "--yes"]).id,
    json([...DECISION, "--decision", "1", "--maker", "agent"]).id,
  ];
  expect(waymark(["share", ...ids], AGENT).status).toBe(1);
  json(["share", ...ids]);
  const clone = cloneOf(project);
  json([...DECISION, "--decision", "2", "--maker", "agent"], clone);
  expect(waymark(["memory", "context"], clone).stdout).toBe("");
  const asAgent = waymark(["trust", "--list"], { ...clone, env: { ...clone.env, ...AGENT.env } });
  expect(asAgent.stdout).toMatch(/^3 files withheld/);
  expect(waymark(["trust"], clone)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"auto".*BANANA.*SQLite/s),
  });
  expect(waymark(["trust", "--yes"], clone).stdout).toContain("1 contradiction to settle");
  expect(waymark(["memory", "context"], clone).stdout).toContain("BANANA");
  expect(json(["memory", "inbox"], clone).items).toMatchObject([{ claim: expect.stringMatching(/SQLite.*Redis/) }]);
  expect(json(["memory", "propose", "Icons are SVG."], clone).status).toBe("active");
});

test("a backup moves memory and decisions to a clone, and does not undo a purge there", () => {
  const project = scratchProject();
  const { json } = project;
  const [kept, purged] = ["Icons are SVG.", "Zebrafish bite."].map(
    (claim) => json(["memory", "add", claim, "--yes"]).id,
  );
  json([...DECISION, "--decision", "1", "--maker", "agent"]);
  const { output } = json(["backup", join(scratchDir(), "state.gz")]);
  const clone = cloneOf(project);
  json(["restore", output, "--yes"], clone);
  json(["memory", "forget", purged, "--purge", "--yes"], clone);
  json(["restore", output, "--yes"], clone);
  expect(json(["memory", "list"], clone).items).toMatchObject([{ id: kept }]);
  expect(json(["dec", "list"], clone).items).toHaveLength(1);
  expect(JSON.stringify(readTree(clone.env.WAYMARK_HOME))).not.toContain("Zebrafish");
});

test("concurrent commands in a new repository all keep their records", async () => {
  const { dir, env, json } = scratchProject();
  const add = (claim) =>
    once(spawn(process.execPath, [BIN, "memory", "add", claim, "--yes"], { cwd: dir, env, stdio: "ignore" }), "close");
  await Promise.all(["Alpha.", "Beta.", "Gamma.", "Delta."].map(add));
  expect(json(["memory", "list"]).items).toHaveLength(4);
});

test.skipIf(process.platform !== "linux" || !existsSync("/usr/bin/script"))(
  "on a terminal, one key settles each inbox item",
  async () => {
    const { dir, env, json } = scratchProject();
    const ids = ["Icons are SVG.", "Time is UTC.", "Logs rotate."].map(
      (claim) => json(["memory", "propose", claim]).id,
    );
    const terminal = spawn("script", ["-qec", '"$NODE" "$BIN" memory inbox', "/dev/null"], {
      cwd: dir,
      env: { ...env, SHELL: "/bin/sh", NODE: process.execPath, BIN },
    });
    let [screen, answered] = ["", 0];
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      while (answered < screen.split("quit").length - 1) terminal.stdin.write("ars"[answered++]);
    });
    await once(terminal, "close");
    expect(screen).toContain("1 item left in the inbox.");
    expect(ids.map((id) => json(["memory", "show", id]).status)).toEqual(["active", "rejected", "candidate"]);
  },
);
