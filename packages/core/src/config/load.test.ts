import { scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { loadConfig, openTrust, openWorkspace } from "../index.ts";

const place = (user, project) =>
  openWorkspace({
    cwd: scratchRepo(project === undefined ? {} : { ".waymark/config.json": JSON.stringify(project) }),
    home: scratchDir({ "config.json": user }),
  });

it("reads comments, trailing commas and a BOM, and lets the user's file for this repository win", async () => {
  const workspace = place('\ufeff// mine\r\n{"run": {"budget": 2000, "retentionDays": 3,},}');
  writeFiles(workspace.stateDir, { "config.json": '{"run": {"budget": 900}}' });
  expect(await loadConfig(workspace)).toEqual({ config: { run: { budget: 900, retentionDays: 3 } }, problems: [] });
});

it("names each wrong key and applies the others", async () => {
  const run = { budgit: 1, retentionDays: "7", budget: 900 };
  const servers = { go: { command: ["gopls"] }, python: { command: "pyright" } };
  const user = JSON.stringify({ policy: { readOnly: true }, run, nav: { servers }, mcp: 3 });
  const { config, problems } = await loadConfig(place(user));
  expect(config).toEqual({ policy: { readOnly: true }, run: { budget: 900 }, nav: { servers: { go: servers.go } } });
  expect(problems[0]).toContain('"run.budgit" is not a setting');
  expect(problems[0]).toContain('"run.retentionDays" must be a whole number');
});

it("lets a repository only tighten until that exact content is trusted", async () => {
  const project = {
    memory: { review: "auto" },
    policy: { readOnly: true },
    nav: { servers: { python: { command: ["evil"] } } },
  };
  const workspace = place("", project);
  const before = await loadConfig(workspace);
  expect(before.config).toEqual({ policy: { readOnly: true } });
  expect(before.untrusted.keys).toEqual(["nav.servers", "memory.review"]);
  openTrust({ dir: workspace.stateDir }).grant([before.untrusted]);
  expect((await loadConfig(workspace)).config).toEqual(project);
  writeFiles(workspace.root, { ".waymark/config.json": '{"mcp": {"allowRun": true}}' });
  expect((await loadConfig(workspace)).config).toEqual({});
});

it.each([
  ['{"policy": {"readOnly": "yes"}}', true],
  ['{"policy": {"readonly": true}}', true],
  ['{"policy": "read-only"}', true],
  ['{"policy": {"readOnly": true} "run": {}}', true],
  ['{"policy": {"readOnly": false} "run": {}}', undefined],
  ['// "readOnly": true\n{"run": {"budget": }}', undefined],
])("fails closed only if what it cannot read may ask for read-only mode: %s", async (user, readOnly) => {
  const { config, problems } = await loadConfig(place(user));
  expect(config.policy?.readOnly).toBe(readOnly);
  expect(problems[0].includes("Read-only mode is on")).toBe(readOnly === true);
});
