import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { collectBackup, DAY_MS } from "@x/core/internal";
import { openLibraries, restore } from "@x/harness/internal";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filesIn } from "../packages/core/src/stores/stores.ts";
import { sync } from "../packages/harness/src/features/sync.ts";
import { memoryRemote } from "./memory-remote.ts";

const ACTIONS = ["write", "write", "append", "append", "discard", "remember", "expire", "backup", "restore", "sync"];
const steps = fc.array(fc.record({ action: fc.constantFrom(...ACTIONS), replica: fc.nat(2), pick: fc.nat(99) }), {
  minLength: 15,
  maxLength: 40,
});

/** Plays the steps on three replicas, and gives the text that was acknowledged and that nobody replaced on purpose. */
async function play(replicas, plan) {
  const backups = [];
  const owed = new Set();
  const backUp = ({ workspace }) => backups.push(collectBackup(workspace.stateDir));
  for (const [count, { action, replica, pick }] of plan.entries()) {
    const libraries = replicas[replica];
    const notebook = await libraries.notebook("task");
    const names = ["plan", "notes", ...notebook.pages().map(({ name }) => name)];
    const name = names[pick % names.length];
    const seen = notebook.pages().find((page) => page.name === name);
    const text = `text${count}`;
    if (action === "write" || action === "discard") for (const line of seen?.text.split("\n") ?? []) owed.delete(line);
    if (["write", "append", "remember"].includes(action)) owed.add(text);

    if (action === "write" || action === "append") notebook.write(name, text, { append: action === "append" });
    if (action === "discard" && seen) notebook.discard(name);
    if (action === "remember") (await libraries.memory()).add({ claim: text });
    if (action === "backup" || action === "expire") backUp(libraries);
    if (action === "restore" && backups.length > 0) await restore(libraries, backups[pick % backups.length]);
    if (action === "sync") await sync(libraries);
    if (action === "expire") {
      const { stateDir } = libraries.workspace;
      const then = new Date(Date.now() - 31 * DAY_MS);
      for (const path of filesIn(stateDir, "notebooks")) utimesSync(join(stateDir, path), then, then);
      (await libraries.notebook("another")).write("page", "This write expires what is idle.");
    }
  }
  return { owed, backups };
}

async function contentOf(libraries) {
  const { items } = (await libraries.memory()).list();
  return { pages: (await libraries.notebook("task")).pages(), claims: items.map(({ claim }) => claim).sort() };
}

test("after random writes, expiries, backups, restores and syncs, three replicas agree and have lost no text", async () => {
  const holds = fc.asyncProperty(steps, fc.boolean(), async (plan, endsBySync) => {
    const top = scratchDir();
    const target = { remote: memoryRemote(), user: "u", project: "p" };
    // Each replica's clock is a little off.
    const replicas = [-3000, 0, 3000].map((offset, at) => {
      const cwd = join(top, `work${at}`);
      mkdirSync(cwd);
      const options = { cwd, home: join(top, `home${at}`), sync: target, clock: () => new Date(Date.now() + offset) };
      return openLibraries(options, { reader: "tool", notify() {} });
    });
    const { owed, backups } = await play(replicas, plan);

    // What expired before it reached another replica is in a backup.
    for (const backup of backups) await restore(replicas[0], backup);
    const latest = replicas.map(({ workspace }) => collectBackup(workspace.stateDir));
    for (const libraries of endsBySync ? [...replicas, ...replicas] : []) await sync(libraries);
    for (const libraries of endsBySync ? [] : replicas) for (const backup of latest) await restore(libraries, backup);

    const [first, ...others] = await Promise.all(replicas.map(contentOf));
    expect(others).toEqual([first, first]);
    const kept = [...first.claims, ...first.pages.flatMap(({ text }) => text.split("\n"))];
    expect([...owed].filter((text) => !kept.includes(text))).toEqual([]);
  });
  await fc.assert(holds, { seed: 31, numRuns: 20 });
});
