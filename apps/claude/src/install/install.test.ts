import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readTree, scratchProject, setUpClaude, writeFiles } from "@x/test-fixtures";
import { expect, onTestFinished } from "vitest";
import { bash, claudeTest, LONG_FAILURE, program } from "../../test/setup.ts";
import { checkClaude } from "./check.ts";

const OWN = { theme: "light", permissions: { allow: ["Bash(node *)"] } };

async function setUp() {
  const project = scratchProject(LONG_FAILURE);
  const claude = await setUpClaude(program, { cwd: project.dir, settings: OWN, env: { WAYMARK_HOME: project.home } });
  onTestFinished(claude.close);
  const { env, configDir } = claude;
  const file = join(configDir, "settings.json");
  async function faults() {
    const findings = await checkClaude({ env, cwd: project.dir, packageDir: ROOT });
    return findings.filter(({ ok, fix }) => !ok || fix).map(({ ok, what }) => `${ok ? "note" : "FAULT"} ${what}`);
  }
  const waymark = (line) => project.waymark(line.split(" "), { env });
  return { ...claude, project, file, waymark, faults, settings: () => JSON.parse(readFileSync(file, "utf8")) };
}

claudeTest(
  "installs, repeats and uninstalls through Claude Code's own commands, changing only our entries",
  async () => {
    const { project, configDir, model, run, waymark, faults, settings } = await setUp();
    const before = readTree(configDir);
    expect(waymark("install claude --dry-run").stdout).toMatch(
      /claude plugin marketplace add .*\n {2}claude plugin install/,
    );
    expect(waymark("install claude").stderr).toContain("Add --yes");
    expect(readTree(configDir)).toEqual(before);
    expect(await faults()).toEqual(["note Claude Code is here, without Waymark."]);

    expect(waymark("install claude --yes").stdout).toContain("is installed in Claude Code");
    const { enabledPlugins, extraKnownMarketplaces, ...rest } = settings();
    expect([rest, enabledPlugins, Object.keys(extraKnownMarketplaces)]).toEqual([
      OWN,
      { "waymark@waymark": true },
      ["waymark"],
    ]);
    expect(JSON.parse(waymark("install claude --json").stdout)).toEqual({ host: "claude", steps: [], changed: false });
    expect(await faults()).toEqual([]);
    model.script(bash("node build.js"), "Done.");
    expect(await run(["-p", "Build it."])).toMatchObject({ status: 0, stdout: "Done.\n" });
    expect(model.requests.at(-1).latest).toMatch(/^FAIL exit 3[\s\S]*undefined reference/);

    const slug = project.dir.replace(/[^a-zA-Z0-9]/g, "-");
    const memory = { "style.md": "---\nname: style\ntype: feedback\n---\nIndent the parser with tabs.\n" };
    writeFiles(join(configDir, "projects", slug, "memory"), memory);
    expect(await faults()).toEqual([expect.stringMatching(/^note .*its own memory/)]);
    expect(waymark("memory import --yes").stdout).toContain("Indent the parser with tabs.");
    expect(readTree(join(configDir, "projects", slug, "memory"))).toEqual(memory);

    expect(waymark("uninstall claude --yes").stdout).toContain("are kept");
    expect(settings()).toEqual({ ...OWN, enabledPlugins: {}, extraKnownMarketplaces: {} });
    const left = readdirSync(configDir, { recursive: true }).filter((path) => /^(plugins\/\w+\/)?waymark/.test(path));
    expect(left).toEqual([]);
    expect(waymark("uninstall claude").stdout).toContain("not installed");
  },
);

claudeTest("doctor says what is missing, and install fixes what it can", async () => {
  const { project, configDir, file, waymark, faults, settings } = await setUp();
  waymark("install claude --yes");
  const inProject = (value) => writeFiles(project.dir, { ".claude/settings.local.json": JSON.stringify(value) });
  inProject({
    disableAllHooks: true,
    permissions: { allow: ["Bash(waymark:*)", "Bash(waymark nav *)"] },
  });
  expect(await faults()).toEqual([
    expect.stringMatching(/^FAULT .*none of Waymark's hooks/),
    expect.stringMatching(/^FAULT .*Bash\(waymark:\*\) allows/),
  ]);
  inProject({ allowManagedModsOnly: true });
  expect(await faults()).toEqual([expect.stringMatching(/^note .*bars Waymark's mod.*a handoff waits/)]);
  inProject({});

  rmSync(join(configDir, "waymark"), { recursive: true });
  expect(await faults()).toEqual([expect.stringMatching(/^FAULT .*cannot load it/)]);
  writeFileSync(file, JSON.stringify({ ...settings(), enabledPlugins: { "waymark@waymark": false } }));
  expect(waymark("install claude --yes").stdout).toContain("is installed");
  expect(await faults()).toEqual([]);

  writeFileSync(file, "{ broken");
  expect(waymark("install claude --yes")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("settings.json"),
  });
  expect(readFileSync(file, "utf8")).toBe("{ broken");
});
