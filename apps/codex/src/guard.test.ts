import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isAlive, scratchDir, writeFiles } from "@x/test-fixtures";
import { describe, expect } from "vitest";
import { codexTest, patch, shell, tool, withPlugin, wrapped } from "../test/setup.ts";

const open = withPlugin({
  settings: 'plugins."waymark@waymark".mcp_servers.waymark.default_tools_approval_mode = "approve"',
});
const RULES = `prefix_rule(pattern=["touch", "denied"], decision="forbidden")
prefix_rule(pattern=["mkdir", "asked"], decision="prompt")
`;
const FILES = { "keep/a.txt": "one\n" };
const made = ({ dir }) => readdirSync(dir).filter((name) => !name.startsWith("."));

describe.each(["direct", "code"])("in %s mode", (mode) => {
  codexTest("a forbidden command stays forbidden when wrapped", async () => {
    const { codex, project, start } = await open(FILES);
    writeFiles(codex.codexHome, { "rules/default.rules": RULES });
    const { say } = await start({ mode });
    const [, bare, inRun, allowed] = await say(
      "Go.",
      shell("touch denied"),
      wrapped("run -- touch denied"),
      wrapped("run -- touch fine"),
    );
    expect(bare).toMatch(/rejected|forbid/);
    expect(inRun).toMatch(
      /matches one of the user's rules \(forbidden: touch denied\). Run it without the waymark wrapper/,
    );
    expect(allowed).toContain("exited with code 0");
    expect(made(project)).toEqual(["fine", "keep"]);
  });

  codexTest("read-only mode refuses writes by any route, and lets reading through", async () => {
    const { project, start } = await open({ ...FILES, ".waymark/config.json": '{"policy":{"readOnly":true}}' });
    const { say } = await start({ mode });
    const python = `python3 -c "open('${project.dir}/x','w')"`;
    const [, read, ...refused] = await say(
      "Plan only.",
      shell("cat keep/a.txt"),
      shell(python, { workdir: scratchDir() }),
      shell("python3 - <<'END'\nopen('x','w')\nEND"),
      wrapped(`run -- ${python}`),
      patch("keep/a.txt", "one", "two"),
    );
    expect(read).toMatch(/\none\n$/);
    for (const text of refused) expect(text).toContain("Read-only mode is on");
    expect(made(project)).toEqual(["keep"]);
  });
});

codexTest("waymark_run, once allowed, stays inside the conversation's sandbox and rules", async () => {
  const { codex, project, start } = await open(FILES);
  writeFiles(codex.codexHome, { "rules/default.rules": RULES });
  writeFiles(project.home, { "config.json": '{"mcp":{"allowRun":true}}' });
  const outside = join(scratchDir(), "escaped");
  const run = (command, more) => tool("run", { command, ...more });
  const [, inside, escaping, forbidden] = await (await start()).say(
    "Go.",
    run(`touch b.txt; ${process.execPath} -p '"from node " + process.cwd()'`, { cwd: "keep" }),
    run(`touch ${outside}`),
    run("true && touch denied"),
  );
  expect(inside).toContain(`from node ${project.dir}/keep`);
  expect(existsSync(join(project.dir, "keep/b.txt"))).toBe(true);
  expect(escaping).toMatch(/Read-only file system|not permitted/);
  expect(forbidden).toContain("forbidden: touch denied");
  const [, writing] = await (await start({ sandbox: "read-only", mode: "code" })).say("Go.", run("touch c.txt"));
  expect(writing).toMatch(/Read-only file system|not permitted/);
  expect([existsSync(outside), made(project)]).toEqual([false, ["keep"]]);
  await (await start({ sandbox: "danger-full-access" })).say("Go.", run(`touch ${outside}`));
  expect(existsSync(outside)).toBe(true);
});

codexTest("the server answers the hooks of a call, and once it has died they are still answered", async () => {
  const { codex, project, start } = await open(FILES);
  project.json(["memory", "add", "Never edit anything under keep/.", "--yes"]);
  const servers = join(codex.codexHome, "plugins/data/waymark-waymark/servers");
  const killServer = () => {
    const pids = readdirSync(servers).map((name) => Number(name.split("-").at(-1)));
    expect(pids.filter(isAlive)).toHaveLength(1);
    process.kill(pids.find(isAlive), "SIGKILL");
    return shell("touch keep/c");
  };
  const { say } = await start();
  const [, , served, stopped, ran] = await say(
    "Go.",
    tool("nav", { action: "map" }),
    shell("touch keep/b"),
    killServer,
    shell("cat keep/a.txt"),
  );
  expect(served).toContain("Stopped once");
  expect(stopped).toContain("Stopped once");
  expect(ran).toMatch(/\none\n/);
});
