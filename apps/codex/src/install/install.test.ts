import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchDir, scratchProject, setUpCodex, writeFiles } from "@x/test-fixtures";
import { expect, onTestFinished, test } from "vitest";
import { codexTest, program } from "../../test/setup.ts";
import { checkCodex } from "./check.ts";

async function setUp() {
  const project = scratchProject({ "cart.py": "class Cart:\n    def total(self):\n        return 3\n" });
  const codex = await setUpCodex(program, { cwd: project.dir, env: { WAYMARK_HOME: project.home } });
  onTestFinished(codex.close);
  // A home whose name the shell would trip over.
  const codexHome = join(codex.codexHome, `../it's "my" $codex`);
  renameSync(codex.codexHome, codexHome);
  const env = { ...codex.env, CODEX_HOME: codexHome };
  return {
    ...{ project, codex, codexHome, env },
    waymark: (line, more) => project.waymark(line.split(" "), { env: { ...env, ...more } }),
    settings: () => readFileSync(join(codexHome, "config.toml"), "utf8"),
    faults: async () =>
      (await checkCodex({ env, cwd: project.dir, packageDir: ROOT })).filter(({ ok, fix }) => !ok || fix),
  };
}

codexTest("installs, repeats and uninstalls, leaving trust to the user and their settings as they were", async () => {
  const { project, codex, codexHome, env, waymark, settings, faults } = await setUp();
  const original = settings();
  expect(waymark("install codex --dry-run").stdout).toMatch(/codex plugin marketplace add .*\n {2}codex plugin add/);
  expect(waymark("install codex").stderr).toContain("Add --yes");
  expect(readdirSync(codexHome)).toEqual(["config.toml"]);
  expect(await faults()).toMatchObject([{ ok: true, fix: "Run `waymark install codex`." }]);

  expect(waymark("install codex --yes").stdout).toMatch(/is installed in Codex.*\/hooks/s);
  expect(settings().startsWith(original.trimEnd())).toBe(true);
  expect(existsSync(join(codexHome, "rules"))).toBe(false);
  expect(await faults()).toMatchObject([{ ok: false, what: expect.stringContaining("skips 6 of") }]);
  const server = await codex.serve(env);
  await server.trustHooks(project.dir);
  expect(JSON.stringify(await server.send("skills/list", { cwds: [project.dir] }))).toContain("waymark:coding");
  codex.model.script("Done.");
  await server.prompt(await server.start({ cwd: project.dir, sandbox: "read-only" }), "Hello.");
  await server.close();
  // The wrapper as the model was told to call it, with nothing on PATH: no Node and no ripgrep.
  const [, wrapper] = /`([^`]+) run -- CMD`/.exec(codex.model.requests[0].all);
  const bare = { ...env, PATH: scratchDir() };
  const found = spawnSync("/bin/sh", ["-c", `${wrapper} nav symbols total`], {
    cwd: project.dir,
    env: bare,
    encoding: "utf8",
  });
  expect(found.stdout, found.stderr).toMatch(/cart\.py.*return 3/s);

  expect(JSON.parse(waymark("install codex --json").stdout)).toEqual({ host: "codex", steps: [], changed: false });
  expect(await faults()).toEqual([]);
  writeFiles(codexHome, {
    "rules/default.rules": `prefix_rule(pattern=[${JSON.stringify(join(codexHome, "waymark/waymark"))}, "run", "--", "npm"], decision="allow")
prefix_rule(pattern=["waymark", "nav"], decision="allow")
# prefix_rule(pattern=["waymark"], decision="allow")
prefix_rule(pattern=["waymark", "guard"], decision="prompt")
`,
  });
  expect(await faults()).toMatchObject([{ ok: false, what: expect.stringContaining("waymark run -- npm`") }]);

  waymark("memory add Tabs --yes");
  expect(waymark("uninstall codex --yes").stdout).toContain("are kept");
  expect(settings()).toBe(original);
  expect(readdirSync(codexHome, { recursive: true }).filter((path) => /waymark\/./.test(path))).toEqual([]);
  expect(waymark("memory list").stdout).toContain("Tabs");
  expect(waymark("uninstall codex").stdout).toContain("not installed");
});

codexTest("fixes a damaged install, and keeps the trust in other hooks", async () => {
  const { codexHome, waymark, settings, faults } = await setUp();
  const trust = (key) => `\n[hooks.state."${key}:stop:0:0"]\ntrusted_hash = "sha256:00"\n`;
  appendFileSync(join(codexHome, "config.toml"), trust("/mine/hooks.json"));
  const original = settings();
  waymark("install codex --yes");
  appendFileSync(join(codexHome, "config.toml"), trust("waymark@waymark:hooks/hooks.json"));
  rmSync(join(codexHome, "waymark"), { recursive: true });
  expect(await faults()).toMatchObject([{ ok: false, what: expect.stringContaining("cannot load it") }]);
  expect(waymark("install codex --yes").stdout).toContain("is installed");
  expect(existsSync(join(codexHome, "waymark/waymark"))).toBe(true);
  waymark("uninstall codex --yes");
  expect(settings()).toBe(original);

  appendFileSync(join(codexHome, "config.toml"), "[broken");
  expect(waymark("install codex --yes")).toMatchObject({ status: 1, stderr: expect.stringContaining("config.toml") });
  expect(settings()).toBe(`${original}[broken`);
});

test("--purge shows what it would delete, and deletes only Waymark's stores", () => {
  const { home, waymark } = scratchProject();
  waymark(["memory", "add", "Tabs", "--yes"]);
  writeFiles(home, { "mine.txt": "kept" });
  const purge = ["uninstall", "codex", "--purge"];
  expect(waymark(purge)).toMatchObject({ status: 1, stderr: expect.stringMatching(/delete .*repos: .*\d+ files?/) });
  expect(waymark([...purge, "--yes"], { env: { CODEX_THREAD_ID: "t" } }).stderr).toContain("Only a person");
  expect(waymark(["memory", "list"]).stdout).toContain("Tabs");
  waymark([...purge, "--yes"]);
  expect(readdirSync(home)).toEqual(["mine.txt"]);
  expect(waymark(["install", "codex", "--yes"], { env: { PATH: scratchDir() } }).stderr).toContain(
    "no `codex` on PATH",
  );
});
