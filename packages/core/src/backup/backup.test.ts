import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTree, scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { collectBackup, readBackup, restoreBackup, writeBackup } from "./backup.ts";

const line = (id, text = "") => `{"v":1,"id":"${id}","text":"${text}"}\n`;

test("a restore merges logs by event id, overwrites nothing, and leaves out captures and caches", () => {
  const from = scratchDir({
    "a/log.jsonl": line("1", "old copy") + line("2"),
    "config.json": "theirs",
    "new.md": "n",
    "captures/c.gz": "c",
    "memory/cache/i": "i",
  });
  const into = scratchDir({ "a/log.jsonl": line("1") + line("3"), "config.json": "ours" });
  const file = join(scratchDir(), "backup.gz");
  writeBackup(file, collectBackup(from));
  const before = readTree(into);
  const plan = restoreBackup(into, readBackup(file), { dryRun: true });
  expect(readTree(into)).toEqual(before);
  expect(restoreBackup(into, readBackup(file))).toEqual(plan);
  expect(plan.map(({ action }) => action)).toEqual(["merged", "kept", "created"]);
  expect(Object.values(readTree(into))).toEqual([`${line("1")}${line("3")}\n${line("2")}`, "ours", "n"]);
  expect(restoreBackup(into, readBackup(file)).map(({ action }) => action)).toEqual(["unchanged", "kept", "unchanged"]);
});

test("a backup that is cut short, newer, or names a path outside the folder is refused", () => {
  const file = join(scratchDir(), "backup.gz");
  writeBackup(file, collectBackup(scratchDir({ a: "text" })));
  writeFileSync(file, readFileSync(file).subarray(0, -9));
  expect(() => readBackup(file)).toThrow(/damaged/);
  expect(() => writeBackup(file, { at: "", files: [] })).toThrow("is not a backup");
  rmSync(file);
  writeBackup(file, { at: "", files: [{ path: "../escape", content: Buffer.from("x") }] });
  expect(() => readBackup(file)).toThrow(/damaged/);
  writeFileSync(file, '{"format":"waymark-backup","v":2}');
  expect(() => readBackup(file)).toThrow(/backup format 2/);
});

test("global memory is backed up and restored only on request", () => {
  const [state, home] = [scratchDir(), scratchDir({ "memory/events.jsonl": line("g") })];
  const file = join(scratchDir(), "backup.gz");
  expect(collectBackup(state).global).toBeUndefined();
  writeBackup(file, collectBackup(state, new Date(), { home }));
  const newHome = scratchDir();
  expect(restoreBackup(state, readBackup(file))).toEqual([]);
  expect(restoreBackup(state, readBackup(file), { home: newHome })).toMatchObject([{ global: true, entries: 1 }]);
  expect(readTree(newHome)["memory/events.jsonl"]).toContain(line("g"));
});
