// `fixtures/7aad69d` is a home that the first release wrote. It is never written again: every release must open it whole.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@x/core";
import { fileNotebookStorage, openNotebook } from "@x/handoff";
import { createHarness } from "@x/harness";
import { scratchDir, scratchProject, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, onTestFinished, test } from "vitest";

const FROZEN = join(import.meta.dirname, "fixtures/7aad69d");
const CAUSE = "Error: the retry limit in settings.txt must be 3";
const clock = () => new Date("2026-12-26T09:00:00Z");

function openFrozen() {
  const [cwd, home] = [scratchRepo({ ".waymark/config.json": '{"run":{"budget":2048}}\n' }), scratchDir()];
  writeFiles(cwd, { ".git/waymark-id": "frozen-shop\n" });
  cpSync(FROZEN, home, { recursive: true });
  const harness = createHarness({ cwd, home, clock });
  onTestFinished(() => harness.close());
  return harness;
}

test("version-1 captures, fixes and ledger open whole", async () => {
  const harness = openFrozen();
  const captures = await harness.libraries.captures();
  expect(await captures.verify()).toEqual({ checked: 2, problems: [] });
  expect(await captures.get("qemc6ts4x1")).toMatchObject({ intent: "check the retry limit", exitCode: 1 });
  const steps = Array.from({ length: 3000 }, (_, at) => `step ${at + 1} done\n`).join("");
  expect(Buffer.concat([...captures.raw("qemc6ts4x1")]).toString()).toBe(`${steps}${CAUSE}\n`);
  expect((await harness.stats()).bill).toMatchObject({ outputs: 2, netBytes: 59_369 });
  // The same failure must still get the fingerprint that its fix was filed under.
  const again = await captures.ingest({ command: "sh check.sh", output: `${steps}${CAUSE}\n`, exitCode: 1 });
  expect(again.text).toMatch(/^Seen before .*settings\.txt/m);
});

test("a version-1 notebook, handoff and grant of trust open whole", async () => {
  const { workspace, libraries } = openFrozen();
  const stored = openNotebook({ storage: fileNotebookStorage({ dir: workspace.stateDir, task: "retry", clock }) });
  expect(stored.read("findings").text).toContain("The limit lives in settings.txt.");
  const notebook = openNotebook();
  const { handoff } = (await libraries.handoffs()).resume("h8cf1vzcaajj", { task: "next", notebook });
  expect(handoff.brief).toBe("Release the fix; see [[findings]].");
  expect(notebook.read("findings").text).toBe(stored.read("findings").text);
  expect(await loadConfig(workspace)).toEqual({ config: { run: { budget: 2048 } }, problems: [] });
});

test("a version-1 backup restores", () => {
  const { waymark, json, dir } = scratchProject({ "backup.gz": readFileSync(join(FROZEN, "backup.gz")) });
  expect(waymark(["restore", "--yes", join(dir, "backup.gz")]).status).toBe(0);
  expect(json(["memory", "list"]).items).toMatchObject([{ claim: "Retries stop after three attempts." }]);
});
