import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, scratchDir, scratchProject } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { BUILD, piTest, setUp, tool } from "../../test/setup.ts";
import { checkPi } from "./check.ts";
import { findPiInstallation } from "./find.ts";

const OFFLINE = { npm_config_offline: "true", npm_config_omit: "optional", npm_config_audit: "false" };

piTest("installs and uninstalls through Pi's own commands, changing only its own entry", async () => {
  const other = scratchDir({ "package.json": '{"name":"other"}', "index.ts": "export default () => {};" });
  const { agentDir, env, project, run, model, last } = await setUp(
    {},
    { settings: { packages: [other], theme: "light" } },
  );
  const file = join(agentDir, "settings.json");
  const original = readFileSync(file, "utf8");
  const waymark = (...args) => project.waymark(args, { env });

  expect(waymark("install", "pi", "--dry-run").stdout).toContain(`pi install ${resolve(ROOT)}`);
  expect(waymark("install", "pi").stderr).toContain("Add --yes");
  expect(project.waymark(["install", "pi", "--yes"], { env: { ...env, PI_CODING_AGENT: "true" } }).stderr).toContain(
    "Pi's shell",
  );
  expect(project.waymark(["install", "pi", "--yes"], { env: { ...env, PATH: other } }).stderr).toContain(
    "no `pi` on PATH",
  );
  expect(readFileSync(file, "utf8")).toBe(original);

  // Entries for a copy that has since been deleted, and for a tarball, with which Pi does not start.
  writeFileSync(
    file,
    JSON.stringify({
      ...JSON.parse(original),
      packages: [other, join(other, "gone", "waymark"), "../waymark-0.1.0.tgz"],
    }),
  );
  expect(checkPi({ env })).toMatchObject([
    { what: "Pi 1.10.0 runs." },
    { ok: false, what: expect.stringMatching(/is gone/) },
    { ok: false, what: expect.stringMatching(/tarball/) },
  ]);
  expect(waymark("install", "pi", "--yes").stdout).toContain("is installed");
  expect(waymark("install", "pi", "--yes").stdout).toContain("already installed");
  expect(findPiInstallation(env)).toMatchObject({ installed: true, entries: [{ source: resolve(ROOT) }] });
  model.script("Hello.");
  expect(await run(["-p", "Hi."])).toMatchObject({ status: 0, stderr: "" });
  expect(last().tools).toContain("waymark_output");

  expect(waymark("uninstall", "pi", "--yes").stdout).toContain("is removed");
  expect(waymark("uninstall", "pi", "--yes").stdout).toContain("not installed");
  expect(readFileSync(file, "utf8")).toBe(original);
});

piTest("installs for one project, and starts beside another copy that the user's settings name", async () => {
  const copy = scratchDir({ "package.json": readFileSync(join(ROOT, "package.json")) });
  cpSync(join(ROOT, "dist/bin"), join(copy, "dist/bin"), { recursive: true });
  symlinkSync(join(ROOT, "dist/assets"), join(copy, "dist/assets"));
  const { env, project, run, model, last } = await setUp(
    {},
    { settings: { packages: [copy], defaultProjectTrust: "always" } },
  );
  const waymark = (...args) => project.waymark([...args, "--local", "--yes"], { env });
  expect(waymark("install", "pi").stdout).toContain("is installed");
  expect(waymark("install", "pi").stdout).toContain("already installed");
  expect(findPiInstallation(env).entries).toEqual([{ source: copy }]);
  expect(checkPi({ env, cwd: project.dir }).slice(2)).toMatchObject([
    { ok: true, what: expect.stringContaining("in this project") },
    { ok: true, what: expect.stringContaining("different copies") },
  ]);

  model.script("Hello.");
  expect(await run(["-p", "Hi."])).toMatchObject({ status: 0, stderr: "" });
  expect(last().system.match(/<waymark-policy>/g)).toHaveLength(1);
  expect(waymark("uninstall", "pi").stdout).toContain("is removed");
  expect(findPiInstallation(env, project.dir).entries).toEqual([]);
});

piTest("works from the packed tarball, outside the checkout", async () => {
  const dir = scratchDir();
  // Packing the checkout itself would run its `prepare`, which rebuilds dist/ under the other tests.
  const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  // With no registry, each dependency comes from the checkout.
  for (const name of Object.keys(manifest.dependencies)) {
    manifest.dependencies[name] = `file:${realpathSync(join(ROOT, "node_modules", name))}`;
  }
  writeFileSync(join(dir, "package.json"), JSON.stringify(manifest));
  execFileSync("cp", ["-R", join(ROOT, "dist"), dir]);
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: dir, encoding: "utf8" }).trim();
  const { run, model, last, env } = await setUp(BUILD, { settings: { packages: [] }, env: OFFLINE });
  expect(await run(["install", `npm:waymark@file:${join(dir, tarball)}`])).toMatchObject({ status: 0 });
  expect(findPiInstallation(env).installed).toBe(true);
  model.script(tool("nav", { action: "show", target: "limit.js::limit" }), "Done.");
  expect(await run(["-p", "Show it."])).toEqual({ status: 0, stdout: "Done.\n", stderr: "" });
  expect(last().latest).toContain("return 0");
  expect(last().system).toContain("<waymark-policy>");
});

it("finds its entry in every form that Pi's settings take, and names a file that does not parse", () => {
  const find = (text) => findPiInstallation({ PI_CODING_AGENT_DIR: scratchDir({ "settings.json": text }) });
  const sources = ["npm:waymark@1.0.0", "git:example.invalid/org/waymark@v1", "npm:waymark-themes", "./elsewhere"];
  const text = JSON.stringify({ packages: [{ source: ROOT, skills: [] }, ...sources] }, null, 2);
  for (const variant of [text, `\uFEFF${text}`, text.replaceAll("\n", "\r\n")]) {
    expect(find(variant).entries.map(({ source }) => source)).toEqual([resolve(ROOT), ...sources.slice(0, 2)]);
  }
  expect(find("").installed).toBe(false);
  const env = { PI_CODING_AGENT_DIR: scratchDir({ "settings.json": "{ nope" }) };
  expect(scratchProject().waymark(["install", "pi", "--yes"], { env }).stderr).toMatch(
    /settings\.json[\s\S]*Nothing was changed/,
  );
});

it.skipIf(process.platform === "win32")("finds each fault of an installation, and none where there is no Pi", () => {
  const manifest = readFileSync(join(ROOT, "package.json"));
  function check(packages, pi = "echo 1.10.0") {
    const dir = scratchDir({
      "settings.json": typeof packages === "string" ? packages : JSON.stringify({ packages }),
      "git/example.invalid/org/fork/package.json": manifest,
    });
    if (pi) writeFileSync(join(dir, "pi"), `#!/bin/sh\n${pi}\n`, { mode: 0o755 });
    const findings = checkPi({ env: { PI_CODING_AGENT_DIR: dir, PATH: dir }, packageDir: ROOT });
    return findings.map(({ ok, what, fix }) => `${ok ? "ok" : "FAULT"} ${what} ${fix ?? ""}`.trim()).join("\n");
  }
  expect(check([], "")).toBe("ok There is no `pi` on PATH.");
  expect(check([])).toMatch(/^ok .*without Waymark.*waymark install pi/);
  expect(check([ROOT])).toBe(`ok Pi 1.10.0 runs.\nok Pi loads Waymark from ${resolve(ROOT)}.`);
  expect(check(["npm:waymark"])).toMatch(/ok .*another copy/);
  expect(check([ROOT], "")).toMatch(/^FAULT There is no `pi`/);
  expect(check([ROOT], "echo 1.9.3")).toMatch(/^FAULT .*older than 1.10/);
  expect(check([ROOT], "echo source; echo SyntaxError: no; exit 1")).toMatch(/^FAULT .*: SyntaxError: no.*Node 22.19/);
  expect(check([ROOT, "npm:waymark"])).toMatch(/FAULT .*2 times/);
  for (const source of ["git:git@example.invalid:org/fork.git@v1", "git:git://example.invalid:9418/org/fork"])
    expect(check([source])).toMatch(/FAULT .*is not built/);
  expect(check("{ nope")).toMatch(/^FAULT Pi's settings cannot be read/);
});
