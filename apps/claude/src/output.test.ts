import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@x/core/internal";
import { git, scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { bash, captureIn, claudeTest, LONG_FAILURE, program, tool, withPlugin } from "../test/setup.ts";

const open = withPlugin();
const has = (...names) => names.every((name) => findProgram(name, process.env));
const leftIn = ({ env }) =>
  readdirSync(env.TMPDIR, { recursive: true }).filter((path) => /(^|\/)waymark-[^/]+\/\d/.test(path));

it.skipIf(!program).for([
  { where: "in Bash" },
  { where: "in zsh", needs: ["zsh"], env: { SHELL: findProgram("zsh", process.env) } },
  {
    where: "in the sandbox",
    needs: ["bwrap", "socat"],
    settings: { sandbox: { enabled: true, failIfUnavailable: true } },
  },
])("the cause at the end of 2 MB of failing output reaches the model, $where", async ({ needs = [], ...how }, test) => {
  test.skip(!has(...needs), `It needs ${needs}.`);
  const { project, claude, model, start } = await open(LONG_FAILURE, how);
  const [, digest, found, inside] = await start().say(
    "Build it.",
    bash(how.env ? "trap 'rm -f x.tmp' EXIT; node build.js" : "node build.js"),
    ({ latest }) => tool("output", { id: captureIn(latest), search: "module 31234 " }),
    bash("echo sandbox=$SANDBOX_RUNTIME"),
  );
  expect(digest).toMatch(/^FAIL exit 3[\s\S]*error: undefined reference to `pool_limit'/);
  expect(digest.length).toBeLessThan(5000);
  expect(model.requests[1].body.messages.findLast(({ role }) => role === "user").content[0].is_error).toBe(true);
  expect(found).toContain("compiling module 31234 ");
  expect(inside).toContain(how.settings ? "sandbox=1" : "sandbox=");
  expect(project.waymark(["out", "raw", captureIn(digest)]).bytes.length).toBeGreaterThan(2_000_000);
  expect(leftIn(claude)).toEqual([]);
});

claudeTest("status, folder, traces, traps, background jobs and parallel calls are as without us", async () => {
  const { project, start } = await open({ ...LONG_FAILURE, "sub/a.txt": "a\n" });
  const fails = (word) => `seq -f '${word} %g' 20000; cat missing-${word}`;
  const [, , moved, traced, detached, job, both, trapped, noMatch, passed] = await start().say(
    "Try things.",
    bash("cd sub"),
    bash("pwd; cd .."),
    bash("set -eux; exit 7"),
    bash("sleep 100 & echo started $!"),
    bash("echo early", { run_in_background: true }),
    { calls: [bash(fails("left")), bash(fails("right"))] },
    bash("trap 'echo mine' EXIT; node build.js"),
    bash("grep absent sub/a.txt"),
    bash("seq -f 'step %g done' 30000"),
  );
  process.kill(Number(/started (\d+)/.exec(detached)[1]));
  expect(moved).toContain(join(project.dir, "sub"));
  expect(traced).toMatch(/^Exit code 7\n\++ exit 7$/m);
  expect(traced).not.toContain("waymark");
  expect(job).toMatch(/background/i);
  // Their results come in the order that they end.
  for (const word of ["left", "right"])
    expect(both).toContain(`20000: ${word} 20000\n20001: cat: missing-${word}: No such`);
  expect(trapped).toMatch(/FAIL exit 3[\s\S]*undefined reference[\s\S]*mine/);
  expect(noMatch).not.toContain("PASS");
  expect(passed).toMatch(/^PASS[\s\S]*30000 lines/);
  expect(passed).not.toContain("persisted-output");
  const captures = project.json(["out", "list"]).items;
  expect(captures.find(({ command }) => command.startsWith("grep")).verdict).toBe("unknown");
  expect(git(project.dir, "status", "--porcelain")).toBe("");
});

claudeTest("another server's long result is kept and shortened, and a short one is left alone", async () => {
  const server = join(import.meta.dirname, "../test/fixtures/rows-server.cjs");
  const config = JSON.stringify({ mcpServers: { shop: { command: process.execPath, args: [server] } } });
  const { project, start } = await open({}, { settings: { permissions: { allow: ["mcp__shop"] } } });
  const rows = (count) => ({ name: "mcp__shop__orders", args: { count } });
  const [, few, many, spilled] = await start("--mcp-config", config).say("List them.", rows(2), rows(400), rows(9000));
  expect(JSON.parse(few.split("\n")[0])).toHaveLength(2);
  for (const [text, count] of [
    [many, 400],
    [spilled, 9000],
  ]) {
    expect(text.length).toBeLessThan(10_000);
    expect(JSON.parse(project.waymark(["out", "raw", captureIn(text)]).stdout)).toHaveLength(count);
  }
});

claudeTest("with a home that cannot be written, commands run and their output arrives", async () => {
  const home = join(scratchDir({ file: "" }), "file/home");
  const { project, start } = await open(LONG_FAILURE, { env: { WAYMARK_HOME: home } });
  const [, wrote, failed] = await start().say("Go.", bash("echo made | tee made.txt"), bash("node build.js"));
  expect(wrote).toContain("made");
  expect(readFileSync(join(project.dir, "made.txt"), "utf8")).toBe("made\n");
  expect(failed).toMatch(/^FAIL exit 3[\s\S]*undefined reference/);
});
