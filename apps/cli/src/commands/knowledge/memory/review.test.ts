import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

function open() {
  const project = scratchProject();
  const memory = (...args) => project.json(["memory", ...args, "--yes"]);
  const claims = (...args) => memory(...args).items.map(({ claim }) => claim);
  return { ...project, memory, claims };
}

test("a note is promoted to the inbox, and a person's rewording puts it in force", () => {
  const { memory, claims } = open();
  const note = memory("note", "Builds need protoc.");
  const candidate = memory("promote", note.id);
  expect([note.status, candidate.status]).toEqual(["unreviewed", "candidate"]);
  memory("revise", candidate.id, "Builds need protoc 3.");
  expect(claims("list", "--status", "active")).toEqual(["Builds need protoc 3."]);
});

test("a deferred candidate leaves the inbox, and is not in force", () => {
  const { memory, claims } = open();
  const { id } = memory("propose", "Prices are integer cents.");
  memory("defer", id, "--days", "3");
  expect([claims("inbox"), claims("list", "--status", "active")]).toEqual([[], []]);
});

test("a near-duplicate is merged into its record", () => {
  const { memory, claims } = open();
  const record = memory("add", "Prices are integer cents.");
  const candidate = memory("propose", "Money is held in whole cents, never floats.");
  memory("merge", candidate.id, record.id);
  expect([claims("inbox"), claims("list")]).toEqual([[], ["Prices are integer cents."]]);
});

test("a record is reinforced, contested and retired", () => {
  const { memory, claims } = open();
  const { id, confidence } = memory("add", "Deploy on Fridays only.");
  expect(memory("reinforce", id, "--evidence", "The runbook says so.").confidence).toBeGreaterThan(confidence);
  expect(memory("contest", id, "Monday's went well.")).toMatchObject({ status: "contested" });
  memory("retire", id, "--reason", "We deploy daily.");
  expect(claims("recall", "deploy")).toEqual([]);
});

test("undo takes a record back", () => {
  const { memory, claims } = open();
  memory("undo", memory("add", "Deploy on Fridays only.").id);
  expect(claims("list", "--status", "active")).toEqual([]);
});

test("stats counts and export writes what is stored, and upkeep leaves what is new", () => {
  const { memory, claims, waymark } = open();
  memory("add", "Prices are integer cents.");
  memory("propose", "The staging database is reset nightly.");
  expect(memory("decay").items).toEqual([]);
  expect(memory("prune")).toMatchObject({ expiredCandidates: 0 });
  expect(memory("stats")).toMatchObject({ records: 1, inbox: 1 });
  expect(claims("export")).toContain("Prices are integer cents.");
  const file = join(scratchDir(), "memory.md");
  waymark(["memory", "export", "--format", "markdown", "--output", file]);
  expect(readFileSync(file, "utf8")).toContain("Prices are integer cents.");
});

test("consolidate finds a rule in a past conversation, and a dry run stores nothing", () => {
  const { dir, json } = open();
  const timestamp = new Date(Date.now() - 24 * 3600_000).toISOString();
  const said = (id, parentId, role, content) => ({
    type: "message",
    id,
    parentId,
    timestamp,
    message: { role, content },
  });
  const entries = [
    { type: "session", version: 3, id: "past", timestamp, cwd: dir },
    said("a", null, "user", "From now on, always use pnpm for installs."),
    said("b", "a", "assistant", "Understood."),
  ];
  const agentDir = scratchDir();
  writeFiles(agentDir, { "sessions/past.jsonl": entries.map((entry) => `${JSON.stringify(entry)}\n`).join("") });
  const memory = (...args) => json(["memory", ...args], { env: { PI_CODING_AGENT_DIR: agentDir } });
  expect(JSON.stringify(memory("consolidate", "--dry-run").items)).toContain("pnpm");
  expect(memory("stats")).toMatchObject({ records: 0, inbox: 0 });
  expect(memory("consolidate").conversations).toMatchObject({ read: 1 });
  expect(JSON.stringify([memory("inbox"), memory("list")])).toContain("pnpm");
  expect(memory("raw")).toMatchObject({ items: expect.any(Array), omitted: 0 });
});

test("a forgotten decision and a discarded page are gone", () => {
  const { json, waymark } = open();
  const choices = ["--choice", "SQLite", "--choice", "Redis", "--decision", "1", "--maker", "agent"];
  const { id } = json(["dec", "add", "--context", "Where to keep jobs", ...choices]);
  expect(waymark(["dec", "forget", id]).status).toBe(1);
  expect(waymark(["dec", "forget", id, "--yes"]).status).toBe(0);
  expect(json(["dec", "list"]).items).toEqual([]);
  waymark(["note", "write", "plan"], { input: "First the parser." });
  expect(waymark(["note", "discard", "plan"]).status).toBe(0);
  expect(json(["note", "list"]).items).toEqual([]);
});
