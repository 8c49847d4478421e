import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "@x/core";
import { git, readTree, scratchDir, scratchRepo } from "@x/test-fixtures";
import { describe, expect, test } from "vitest";
import { exportHtml, exportMadr, openDecisions, renderDecisionLine, renderDecisions, renderRecorded } from "./index.ts";

const JOBS = {
  context: "Where to keep background jobs",
  choices: [
    { text: "SQLite", pros: ["One file"] },
    { text: "Redis", cons: ["Another server"] },
  ],
  chosen: 1,
  rationale: "Simple to back up",
  maker: "agent",
  files: ["./src/jobs/"],
};
const LOGS = {
  context: "Log format for parseHttpUrl",
  choices: ["JSON lines", "Plain text"],
  chosen: 2,
  maker: "human",
};
const contexts = ({ items }) => items.map(({ context }) => context);

test("a human maker is reported unless confirmed", () => {
  const decisions = openDecisions();
  expect(decisions.add(LOGS).reported).toBe(true);
  expect(decisions.add(LOGS, { confirmed: true }).reported).toBe(false);
  expect(decisions.add(JOBS).reported).toBe(false);
});

test.each([
  [{ choices: ["Only"] }, /two or more/],
  [{ choices: ["Redis", " redis"] }, /given twice/],
  [{ chosen: 3 }, /from 1 to 2/],
  [{ chosen: 1.5 }, /from 1 to 2/],
  [{ context: " " }, /context is empty/],
  [{ maker: "cat" }, /human or agent/],
  [{ supersedes: ["dnone"] }, /No decision/],
  [{ rationale: ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_") }, /secret/],
])("a bad decision names its fault and is not stored (%#)", (change, message) => {
  const decisions = openDecisions();
  expect(() => decisions.add({ ...JOBS, ...change })).toThrow(message);
  expect(decisions.list().items).toEqual([]);
});

test("search goes by words, field, pattern, time and maker", async () => {
  let now = "2026-03-01";
  const decisions = openDecisions({ clock: () => new Date(now) });
  decisions.add(JOBS);
  now = "2026-03-10";
  decisions.add(LOGS);
  const found = async (query) => contexts(await decisions.search(query));
  for (const query of [
    { words: "job servers" },
    { words: "redis", field: "choice" },
    { regex: "(?i)^sqlite$" },
    { until: "7d" },
    { file: "src/jobs/a.ts" },
  ]) {
    expect(await found(query)).toEqual([JOBS.context]);
  }
  for (const query of [
    { words: "http url" },
    { since: "7d" },
    { maker: "human" },
    { regex: "reported", field: "maker" },
  ]) {
    expect(await found(query)).toEqual([LOGS.context]);
  }
  for (const query of [{ words: "redis", field: "decision" }, { words: "sourdough" }])
    expect(await found(query)).toEqual([]);
  await expect(found({ regex: "(" })).rejects.toThrow(/regular expression/);
  await expect(found({ words: "x", field: "colour" })).rejects.toThrow(/not a field/);
  expect(renderDecisions(decisions.list({ limit: 1 }))).toMatch(/^- Log format.*\n\[1 more/);
});

test("a new decision says whether it repeats or reverses an earlier one", () => {
  const decisions = openDecisions();
  const { id } = decisions.add(JOBS);
  const again = { context: "Storage for background jobs", choices: ["Use Redis", "Keep SQLite"], maker: "agent" };
  expect(decisions.add({ ...again, context: "Where to cache rendered pages", chosen: 1 })).toMatchObject({
    repeats: [],
    reverses: [],
  });
  const reversal = decisions.add({ ...again, chosen: 1 });
  expect(renderRecorded(reversal)).toContain(`It reverses: ${renderDecisionLine(decisions.get(id))}`);
  expect(decisions.add({ ...again, chosen: 2 })).toMatchObject({ repeats: [{ id }], reverses: [{ id: reversal.id }] });
});

test("a file is told of its current decisions, each in a line with the rejected alternative", async () => {
  const decisions = openDecisions({ resolveAnchor: () => ({ freshness: "gone" }) });
  const first = decisions.add(JOBS);
  const anchors = [{ kind: "item", target: "src/log.ts::write", fingerprint: "x" }];
  const { id } = decisions.add({ ...LOGS, context: "Two\nlines", anchors });
  expect(decisions.forFile("src/jobs/queue.ts").map(renderDecisionLine)).toEqual([
    expect.stringContaining('chose "SQLite" over "Redis": Simple'),
  ]);
  expect(decisions.forFile("src/log.ts").map(renderDecisionLine)).toEqual([expect.stringMatching(/^Two lines .*$/)]);
  expect(renderDecisionLine(await decisions.show(id))).toContain("warning: src/log.ts::write is gone");
  const next = decisions.add({ ...JOBS, chosen: 2, files: [], supersedes: [first.id.slice(0, 6)] });
  expect([decisions.forFile("src/jobs/queue.ts"), decisions.forFile("src/jobsite.ts")]).toEqual([[], []]);
  expect(decisions.get(first.id)).toMatchObject({ status: "superseded", supersededBy: [next.id], chosen: 1 });
});

test("forgetting erases the text, and a damaged line spoils nothing else", () => {
  const dir = scratchDir();
  const decisions = openDecisions({ dir });
  const { id } = decisions.add(JOBS);
  appendFileSync(join(dir, "events.jsonl"), '{"v":1,"id":"half');
  decisions.add(LOGS);
  decisions.forget(id);
  expect(readTree(dir)["events.jsonl"]).not.toContain("SQLite");
  expect(contexts(openDecisions({ dir }).list())).toEqual([LOGS.context]);
  expect(decisions.problems()).toMatchObject([{ line: 3 }]);
});

test("an import may have one option and its own date, links by key, and is a no-op the second time", () => {
  const decisions = openDecisions();
  const adr = (importKey, more) => ({
    importKey,
    context: importKey,
    choices: ["Do it"],
    chosen: 1,
    maker: "human",
    ...more,
  });
  const batch = [
    adr("new", { at: "2020-01-01", supersedes: ["old"] }),
    adr("old", { at: "2019-01-01" }),
    adr("draft", { at: "2018-01-01", source: { ref: "a.md", status: "Proposed" } }),
    adr("bad", { at: "soon" }),
  ];
  const outcomes = (options) => decisions.import(batch, options).map(({ outcome }) => outcome);
  expect([outcomes({ dryRun: true }), decisions.list().items]).toEqual([["added", "added", "added", "refused"], []]);
  outcomes();
  expect(decisions.list().items).toMatchObject([
    { at: "2020-01-01T00:00:00.000Z", status: "current", reported: true },
    { status: "superseded" },
    { status: "inactive" },
  ]);
  decisions.forget(decisions.list().items[0].id);
  expect(outcomes()).toEqual(["duplicate", "duplicate", "duplicate", "refused"]);
});

describe("exports", () => {
  const HOSTILE = '</style><script>alert(1)</script> "><img src=//x.invalid> ![a](//x.invalid)\n# Heading\n---';
  function history() {
    const decisions = openDecisions();
    const first = decisions.add({
      context: HOSTILE,
      choices: [{ text: HOSTILE, pros: [HOSTILE] }, "b"],
      chosen: 1,
      rationale: HOSTILE,
      maker: "agent",
      files: [HOSTILE],
    });
    return { first, second: decisions.add({ ...JOBS, supersedes: [first.id] }), all: decisions.list().items };
  }

  test("the page has no script or outside asset, links supersessions, and keeps users' text as text", () => {
    const { first, second, all } = history();
    const html = exportHtml(all, { title: HOSTILE });
    expect(html).not.toMatch(/<script|<img|<link|href="[^#]|url\(/);
    expect(html.match(/<\/style>/g)).toHaveLength(1);
    expect(html).toContain(`Superseded by <a href="#${second.id}">`);
    expect(html).toContain(`Supersedes <a href="#${first.id}">`);
  });

  test("MADR files are numbered from the oldest, and users' text adds no markup", () => {
    const [old, current] = exportMadr(history().all);
    expect(current.name).toBe("0002-where-to-keep-background-jobs.md");
    expect(current.content).toMatch(
      /status: "accepted".*Chosen option: "SQLite", because Simple.*\* Bad, because Another server/s,
    );
    expect(old.content).toContain('status: "superseded by ADR-0002"');
    expect(old.content).not.toMatch(/<|!\[|^# Heading/m);
    expect(old.content.match(/^---$/gm)).toHaveLength(2);
  });
});

const cloneAt = (root) => ({
  root,
  decisions: openDecisions({ workspace: openWorkspace({ cwd: root, home: scratchDir() }) }),
});
const acceptAll = ({ decisions }) => decisions.accept(decisions.arrivals().files);

test("decisions from two clones merge cleanly, are withheld until accepted, and a disagreement is reported", () => {
  const a = cloneAt(scratchRepo());
  const b = cloneAt(scratchDir());
  git(b.root, "clone", "--quiet", a.root, ".");
  const pull = () => {
    for (const { root } of [a, b]) {
      git(root, "add", "--all");
      git(root, "commit", "--quiet", "--allow-empty", "--message=Share");
    }
    git(b.root, "pull", "--quiet", "--no-rebase", "--no-edit", a.root, "main");
  };
  const [theirs, ours] = [a.decisions.add(JOBS), b.decisions.add({ ...JOBS, chosen: 2 })];
  a.decisions.share([theirs.id]);
  b.decisions.share([ours.id]);
  pull();
  expect(b.decisions.list().items).toHaveLength(1);
  expect(acceptAll(b)).toMatchObject([{ id: theirs.id, outcome: "added", conflicts: [{ id: ours.id }] }]);
  expect(b.decisions.get(theirs.id)).toEqual(a.decisions.get(theirs.id));
  expect(b.decisions.share([theirs.id])[0].written).toBe(false);
  a.decisions.forget(theirs.id);
  pull();
  expect(acceptAll(b)).toMatchObject([{ outcome: "retired" }]);
  expect(b.decisions.list().items).toMatchObject([{ id: ours.id }]);
});

test("the frozen version-1 store opens as it always did", () => {
  const dir = fileURLToPath(new URL("../test/fixtures/v1", import.meta.url));
  const expected = JSON.parse(readFileSync(join(dir, "expected.json"), "utf8"));
  const decisions = openDecisions({ dir });
  expect([decisions.list().items, decisions.problems()]).toMatchObject([expected, []]);
  expect(decisions.import([{ ...JOBS, importKey: "adr/0002" }], { dryRun: true })[0].outcome).toBe("duplicate");
  const clone = cloneAt(scratchDir());
  cpSync(join(dir, "shared"), join(clone.root, ".waymark/shared"), { recursive: true });
  acceptAll(clone);
  expect(clone.decisions.list().items).toMatchObject(expected.filter(({ shared }) => shared));
});
