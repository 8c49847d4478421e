import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, readTree, scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { claims, onDisk } from "../../test/setup.ts";
import { renderPurge } from "../index.ts";

const holding = (word, ...dirs) =>
  dirs.flatMap((dir) => Object.entries(readTree(dir)).flatMap(([name, text]) => (text.includes(word) ? [name] : [])));

test("a purge removes the text from every file of ours, and keeps everything else", async () => {
  const { memory, root, home, path } = onDisk();
  const first = 'The "zebrafish" <client> pays late.';
  const note = memory.note(first);
  const { id } = memory.promote(note.id).record;
  await memory.revise(id, { claim: "The zebrafish client pays very late.", kind: "project_state", topic: "zebrafish" });
  memory.propose({ claim: "Zebrafish settles slowly, says zebrafish.", corrects: id });
  const other = memory.add({
    claim: "Invoices go out monthly.",
    evidence: [{ kind: "quote", excerpt: `Monthly. ${first} Bye.` }],
  }).record;
  memory.share([id]);
  const second = join(scratchDir(), "b");
  git(root, "worktree", "add", "--quiet", "-b", "feature", second);
  onDisk({ root: second, home }).memory.refresh();
  appendFileSync(path("events.jsonl"), '\n{"v":1,"torn":"The zebrafish client pays very late\n');
  writeFileSync(path("turns.jsonl"), `${JSON.stringify({ task: first })}\n{"task":"kept"}\n`);
  expect(holding("zebrafish", home, root, second).length).toBeGreaterThan(7);

  const report = memory.purge(id);
  expect(holding("zebrafish", home, root, second)).toEqual([]);
  expect(Object.keys(readTree(home)).join()).not.toContain("zebrafish");
  expect(readFileSync(path("turns.jsonl"), "utf8")).toContain("kept");
  expect(memory.get(other.id).evidence[0].excerpt).toBe("Monthly. [purged]. Bye.");
  expect([(await memory.recall("zebrafish")).items, (await memory.inbox()).items, memory.problems()]).toEqual([
    [],
    [],
    [],
  ]);
  expect(renderPurge(report)).toMatch(/transcripts.*git history/s);
});

test("a purge names a record and a person's own text that still hold the words", () => {
  const { memory, root, path } = onDisk();
  const { id } = memory.add({ claim: "The launch is secret.", kind: "project_state" }).record;
  const longer = memory.add({ claim: "The launch is secret until May." }).record;
  appendFileSync(join(root, "AGENT_WORKBOOK.md"), "The launch is secret, I was told.\n");
  writeFileSync(path("../page.md"), "The launch is secret.");
  const { remaining } = memory.purge(id);
  expect(remaining).toContain(path("../page.md"));
  expect(remaining.slice(0, 2)).toEqual([
    expect.stringContaining(longer.id.slice(0, 8)),
    join(root, "AGENT_WORKBOOK.md"),
  ]);
  expect(claims(memory.list())).toEqual([longer.claim]);
});

test("lines that come back after a purge stay out of use, and a prune erases them", () => {
  const { memory, home, path } = onDisk();
  const { id } = memory.add({ claim: "The zebrafish client pays late." }).record;
  const before = readFileSync(path("events.jsonl"));
  memory.purge(id);
  appendFileSync(path("events.jsonl"), before);
  expect(memory.list().items).toEqual([]);
  expect(memory.prune().erasedLines).toBe(1);
  expect(holding("zebrafish", home)).toEqual([]);
});

test("a global record and a daily note can be purged too", () => {
  const { memory, home } = onDisk();
  memory.purge(memory.add({ claim: "I keep a zebrafish.", scope: { level: "global" } }).record.id);
  memory.purge(memory.note("zebrafish").id);
  expect(holding("zebrafish", home)).toEqual([]);
});

test("a purge erases only what its plan lists", () => {
  const { memory } = onDisk();
  const { id } = memory.add({ claim: "Use pnpm." }).record;
  const candidate = memory.propose({ claim: "Use pnpm 9 on CI because 10 breaks the cache." }).record;
  const note = memory.note("Use pnpm for the demo too.");
  const copy = memory.note("Use pnpm.");
  const evidence = [{ kind: "quote", excerpt: "Use pnpm workspaces for it." }];
  const other = memory.add({ claim: "The apps share one lockfile.", evidence }).record;
  expect(memory.planPurge(id)).toMatchObject({ others: [{ id: copy.id }], quotedBy: [] });
  expect(memory.purge(id).purged).toEqual([id, copy.id]);
  expect([candidate, note, other].map((kept) => memory.get(kept.id))).toEqual([candidate, note, other]);
});

test("a purge of a very short claim says that other stores were not searched", () => {
  const { memory } = onDisk();
  const remainingOf = (claim) => renderPurge(memory.purge(memory.add({ claim }).record.id));
  expect(remainingOf("Use nx.")).toContain("so short a claim");
  expect(remainingOf("Invoices go out monthly.")).not.toContain("so short a claim");
});
