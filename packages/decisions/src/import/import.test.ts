import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "@x/core";
import { readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exportMadr, openDecisions } from "../index.ts";

const FIXTURES = fileURLToPath(new URL("../../test/fixtures/import", import.meta.url));
const samples = (folder = "", save = (text) => text) =>
  Object.fromEntries(
    Object.keys(readTree(FIXTURES)).map((name) => [
      join(folder, name),
      save(readFileSync(join(FIXTURES, name), "utf8")),
    ]),
  );

function setUp(files) {
  const [root, home] = [scratchRepo(files), scratchDir()];
  const decisions = openDecisions({ workspace: openWorkspace({ cwd: root, home }) });
  const run = async (...paths) => {
    const plan = await decisions.planImport({ paths });
    return { ...plan, outcomes: decisions.import(plan.decisions).map(({ outcome }) => outcome) };
  };
  return { root, home, decisions, run, all: () => decisions.list().items.toReversed() };
}
const nygard = (date, status = "Accepted") =>
  `# 7. Tabs\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Decision\n\nUse tabs.\n`;

test("Nygard and MADR records are found, with their reasons, status and links, and no template", async () => {
  const { run, all, home } = setUp(samples("docs"));
  expect(await run()).toMatchObject({ outcomes: ["added", "added", "added"], problems: [] });
  const [files, sqlite, mail] = all();
  expect(files).toMatchObject({
    ...{ title: "Keep jobs in files", at: "2024-03-05T00:00:00.000Z", status: "superseded", supersededBy: [sqlite.id] },
    context: "The café's jobs must survive a restart.",
    choices: [{ text: "We will keep each job in a file." }],
    rationale: "Consequences: Listing jobs is slow.",
    source: { ref: "docs/adr/0001-keep-jobs-in-files.md", status: "Superceded by 2. Keep jobs in SQLite" },
  });
  expect(sqlite).toMatchObject({
    ...{ status: "current", maker: "human", reported: true, chosen: 2, rationale: "it needs no server." },
    choices: [
      { text: "Redis", pros: ["it is fast"], cons: ["it is another server"] },
      { text: "SQLite in WAL mode", pros: ["listing is one query"], cons: ["there is one writer at a time"] },
      { text: "Files" },
    ],
  });
  expect(mail).toMatchObject({
    ...{ status: "inactive", supersedes: [], chosen: 1, at: "2025-02-11T00:00:00.000Z", rationale: "it can retry." },
    choices: [{ text: "A queue", cons: ["Mail arrives later"] }, { text: "A thread" }],
  });
  const stored = readTree(home);
  expect((await run("docs/adr")).outcomes).toEqual(["duplicate", "duplicate", "duplicate"]);
  expect(readTree(home)).toEqual(stored);
});

test.each([
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["blank lines first and spaces last", (text) => `\n\n${text.replaceAll("\n", "  \n").trimEnd()}`],
  ["curly quotes and dashes for bullets", (text) => text.replace('"SQLite"', "“SQLite”").replace(/^\* /gm, "- ")],
])("files saved with %s are the same decisions", async (_, save) => {
  const { run, root } = setUp(samples());
  await run("adr", "pira.json");
  writeFiles(root, samples("", save));
  expect((await run("adr", "pira.json")).outcomes).toEqual(Array(5).fill("duplicate"));
});

test("a record that has changed supersedes its earlier self", async () => {
  const { run, all, root } = setUp({ ".adr-dir": "notes\n" });
  for (const status of ["Proposed", "Accepted", "Deprecated"]) {
    writeFiles(root, { "notes/0007-tabs.md": nygard("2025-01-01", status) });
    await run();
    expect(all().filter((one) => one.status !== "superseded")).toMatchObject([{ source: { status } }]);
  }
});

test("a date is taken only if it can be read one way", async () => {
  const read = async (date) => setUp({ "a.md": nygard(date) }).run("a.md");
  for (const date of ["2025/3/14", "14.03.2025", "3/14/2025", "March 14th, 2025", "14 Mar 2025"])
    expect((await read(date)).decisions[0].at).toBe("2025-03-14T00:00:00.000Z");
  expect(await read("01/02/2025")).toMatchObject({
    decisions: [{ at: undefined }],
    problems: [expect.stringContaining("YYYY-MM-DD")],
  });
});

test("a chosen title that names no one option is a choice of its own", async () => {
  const madr = (title) =>
    `# Store\n## Considered Options\n- Redis\n- Redis Cluster\n## Decision Outcome\nChosen option: "${title}"`;
  for (const [title, chosen] of [
    ["redis", 1],
    ["Cluster", 2],
    ["Option 2", 2],
    ["Not Redis", 3],
    ["Disk", 3],
  ])
    expect((await setUp({ "a.md": madr(title) }).run("a.md")).decisions[0].chosen, title).toBe(chosen);
});

test.each([
  [["Disk", "Redis"], "**Redis** with a short expiry", 2],
  [["Disk", "Redis"], "**2, since it is there already.**", 2],
  [["**A — keep it in C code**", "**B — a service**", "**C — nothing**"], "**C**. Nobody asked", 3],
  [["**Option A (files):** simple", "**Option B (a table):** fast"], "**Option B (one table)** because", 2],
  [["A thread", "A queue"], "A queue, because it retries", 2],
])("among %j, %s is number %i", async (options, title, chosen) => {
  const text = `# Store\n## Considered Options\n- ${options.join("\n- ")}\n## Decision\nChosen option: ${title}`;
  const [decision] = (await setUp({ "a.md": text }).run("a.md")).decisions;
  expect([decision.chosen, decision.choices.length]).toEqual([chosen, options.length]);
});

test("PIRA's JSON keeps its makers and supersessions, also across two imports", async () => {
  const [first, second] = JSON.parse(samples()["pira.json"]);
  const { run, all } = setUp({
    "a.json": JSON.stringify(first),
    "b.json": JSON.stringify({ decisions: [second] }),
    "c.piradec": "PIRADEC1",
  });
  await run("a.json");
  await run("b.json");
  expect(all()).toMatchObject([
    { at: "2026-01-05T09:00:00.000Z", maker: "agent", chosen: 1, status: "superseded" },
    { maker: "human", reported: true, chosen: 2, status: "current" },
  ]);
  expect(await run("c.piradec")).toMatchObject({
    unrecognised: ["c.piradec"],
    problems: [expect.stringContaining("--json")],
  });
});

test("our MADR export comes back in another clone, and adds nothing to its own", async () => {
  const [ours, theirs] = [setUp({}), setUp({})];
  const choices = [
    { text: 'A "plain" <b>', pros: ["it is *small*"] },
    { text: "snake_case [x](y)", cons: ["# long"] },
  ];
  const old = ours.decisions.add({
    context: "Names\n\n- and lists",
    choices,
    chosen: 1,
    maker: "agent",
    files: ["a_.ts"],
  });
  ours.decisions.add({
    context: "Names again",
    choices,
    chosen: 2,
    maker: "human",
    rationale: "1. it reads well",
    supersedes: [old.id],
  });
  const folder = scratchDir(
    Object.fromEntries(exportMadr(ours.decisions.list().items).map(({ name, content }) => [name, content])),
  );
  expect((await ours.run(folder)).outcomes).toEqual(["duplicate", "duplicate"]);
  await theirs.run(folder);
  const kept = ({ context, choices, chosen, rationale, maker, files, status }) => ({
    context,
    choices,
    chosen,
    rationale,
    maker,
    files,
    status,
  });
  expect(theirs.all().map(kept)).toEqual(ours.all().map(kept));
});

test("a numbered file with no decision is named, and .adr-dir cannot lead outside", async () => {
  const outside = scratchDir({ "0001-a.md": nygard("2025-01-01") });
  const { run } = setUp({
    ".adr-dir": outside,
    "doc/adr/0001-a.md": nygard("2025-01-01"),
    "doc/adr/0002-b.md": "# Empty",
  });
  expect(await run()).toMatchObject({
    outcomes: ["added"],
    problems: [/^\.adr-dir/, /0002-b.md: it has no/].map((one) => expect.stringMatching(one)),
  });
});

test("however a file is damaged, import does not fail, and adds nothing the second time", async () => {
  const [dir, texts] = [scratchDir(samples()), samples()];
  const junk = [
    '"',
    "{",
    "]",
    "null",
    "\n",
    "\n---\n",
    "\n# ",
    "\n### ",
    "\n* ",
    "```",
    "<!--",
    "](",
    "*a",
    "\0",
    "9999",
  ];
  const edits = fc.array(fc.tuple(fc.nat(800), fc.nat(30), fc.constantFrom(...junk)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(texts)), edits, async (name, changes) => {
      const damaged = changes.reduce(
        (text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut),
        texts[name],
      );
      writeFileSync(join(dir, name), damaged);
      const decisions = openDecisions();
      const run = async () => decisions.import((await decisions.planImport({ paths: [join(dir, name)] })).decisions);
      const count = (await run()).filter(({ outcome }) => outcome === "added").length;
      await run();
      expect([decisions.list().items.length, decisions.problems()]).toEqual([count, []]);
    }),
    { seed: 5, numRuns: 400 },
  );
});

test.each([
  ["Reverted by [the vote](vote.md).", "inactive"],
  ["Pending", "inactive"],
  ["> Say whether it is accepted or rejected.\n\nIn review", "inactive"],
  ["Accepted\n\nA flag was rejected in the review.\n\nRejected ideas are listed below.", "current"],
  ["Accepted, after the first draft was rejected", "current"],
  ["Accepted. It may be superseded by a later record.", "current"],
  ["Partly superseded", "current"],
  ["- 2024-01-02 Proposed\n- 2024-02-03 Accepted", "current"],
  ["2024-01-02 Accepted\n2024-02-03 Deprecated", "inactive"],
  ["Accepted, later superseded by ADR 99", "inactive"],
])("a record whose status is %j is %s", async (status, expected) => {
  const { run, all } = setUp({ "a.md": nygard("2025-01-01", status) });
  await run("a.md");
  expect(all()[0].status).toBe(expected);
});

test.each([
  ["Supersedes part of ADR 4; limits are in ADR 7", []],
  ["Partially supersedes ADR 4", []],
  ["Supersedes ADR 4, see also ADR 7", ["adr/0004-a.md"]],
  ["Supersedes [4. A](0004-a.md) and ADR-0007.", ["adr/0004-a.md", "adr/0007-b.md"]],
])("%j supersedes %j", async (relation, expected) => {
  const old = nygard("2024-01-01");
  const newer = nygard("2025-01-01", `Accepted\n\n${relation}`);
  const { run, all } = setUp({ "adr/0004-a.md": old, "adr/0007-b.md": old, "adr/0009-c.md": newer });
  await run();
  const superseded = all().filter(({ status }) => status === "superseded");
  expect(superseded.map(({ source }) => source.ref)).toEqual(expected);
});

test.each([
  "## Alternatives Considered\n- **Redis**: another server\n- Files: slow to list",
  "## Alternatives\n### Redis\nanother server\n### Files\n- Bad, because slow to list",
])("a record with no context keeps its alternatives: %j", async (alternatives) => {
  const { run, all } = setUp({ "a.md": `# Jobs\n## Decision\nUse SQLite.\n${alternatives}\n` });
  await run("a.md");
  expect(all()[0]).toMatchObject({
    context: "Jobs",
    chosen: 1,
    choices: [
      { text: "Use SQLite." },
      { text: "Redis", cons: ["another server"] },
      { text: "Files", cons: ["slow to list"] },
    ],
  });
});

test("a record with a table for its head and a very long section comes in, and the cut is reported", async () => {
  const head = "# Licence\n\n| | |\n|---|---|\n| Date | 11-April-2023 |\n| Status | Draft |\n";
  const { run, all } = setUp({ "a.md": `${head}\n## What\nUse MIT.\n## Why\n${"It is short. ".repeat(2000)}` });
  expect((await run("a.md")).problems).toEqual([expect.stringContaining("left out")]);
  expect(all()).toMatchObject([
    { status: "inactive", at: "2023-04-11T00:00:00.000Z", choices: [{ text: "Use MIT." }] },
  ]);
});

test("reads the numbered records at the top of a repository that is named, and not its guides", async () => {
  const other = scratchRepo({ "adr-007-tabs.md": nygard("2024-01-01"), "GUIDE.md": nygard("2023-01-01") });
  const { decisions } = await setUp({}).run(other);
  expect(decisions.map(({ source }) => source.ref)).toEqual([expect.stringContaining("adr-007-tabs.md")]);
});
