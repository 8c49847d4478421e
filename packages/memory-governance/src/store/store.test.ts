import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { memoryLogStorage } from "@x/core";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { claims, onDisk, testClock } from "../../test/setup.ts";
import { exportJsonl, openMemory, renderRecord, STATUSES } from "../index.ts";

const FROZEN = fileURLToPath(new URL("../../test/fixtures/v1", import.meta.url));
const everything = (memory) =>
  memory.list({ status: STATUSES, anyBranch: true }).items.toSorted((a, b) => (a.id < b.id ? -1 : 1));

function opened(lines, options = {}) {
  const project = memoryLogStorage();
  project.append(`${lines.join("\n")}\n`);
  const memory = openMemory({ ...options, storage: { project, global: memoryLogStorage() } });
  return {
    memory,
    lines: () =>
      project
        .read()
        .toString()
        .split("\n")
        .filter((line) => line.trim()),
  };
}

const ACTIONS = [
  (memory, id) => memory.approve([id]),
  (memory, id) => memory.reject([id]),
  (memory, id) => memory.defer([id]),
  (memory, id, n) => memory.revise(id, { claim: `Wording ${n}.` }),
  (memory, id) => memory.contest(id, "doubt"),
  (memory, id, n) => memory.reinforce(id, [{ kind: "note", excerpt: `seen ${n}` }]),
  (memory, id) => memory.askToForget(id, "old"),
  (memory, id, n) => memory.add({ claim: `Successor ${n}.`, supersedes: [id] }),
  (memory, id) => memory.forget(id),
  (memory, id) => memory.purge(id),
];
const script = fc.array(fc.tuple(fc.nat(ACTIONS.length - 1), fc.nat(2), fc.nat(99)), { maxLength: 10 });

async function play(memory, ids, steps) {
  for (const [action, record, n] of steps) {
    try {
      await ACTIONS[action](memory, ids[record], n);
    } catch (error) {
      if (error.name !== "WaymarkError") throw error;
    }
  }
}

test("two histories fold to one state in any order and with repeats, even when clocks run backwards", async () => {
  await fc.assert(
    fc.asyncProperty(script, script, fc.infiniteStream(fc.nat()), async (first, second, random) => {
      let time = Date.parse("2026-03-01");
      const options = { clock: () => new Date(time--) };
      const base = opened([], options);
      const ids = ["Alpha holds.", "Beta works.", "Gamma runs."].map(
        (claim, at) => base.memory[at ? "add" : "propose"]({ claim }).record.id,
      );
      const [a, b] = [opened(base.lines(), options), opened(base.lines(), options)];
      await play(a.memory, ids, first);
      await play(b.memory, ids, second);
      const shuffled = (lines) =>
        lines
          .map((line) => [random.next().value, line])
          .sort(([x], [y]) => x - y)
          .map(([, line]) => line);
      const stateOf = (lines) => everything(opened(lines, options).memory);
      expect(stateOf(shuffled(a.lines()))).toEqual(everything(a.memory));
      const joined = stateOf([...a.lines(), ...b.lines()]);
      expect(stateOf(shuffled([...b.lines(), ...a.lines(), ...a.lines()]))).toEqual(joined);
      const purged = ids.filter((id) =>
        [a, b].some(({ memory }) => !everything(memory).some((record) => record.id === id)),
      );
      expect(joined.filter(({ id }) => purged.includes(id))).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("an approval survives a prune that had not seen it", async () => {
  const { clock, pass } = testClock();
  const base = opened([], { clock });
  const { id } = base.memory.propose({ claim: "Alpha holds." }).record;
  const pruner = opened(base.lines(), { clock });
  await base.memory.approve([id]);
  pass(20);
  pruner.memory.prune();
  expect(opened([...base.lines(), ...pruner.lines()], { clock }).memory.get(id).status).toBe("active");
});

test("a hand-edited and half-written store loads what is good, names the rest, and takes new records", () => {
  const { memory, path } = onDisk();
  for (const claim of ["First.", "Second."]) memory.add({ claim });
  const log = path("events.jsonl");
  writeFileSync(log, readFileSync(log, "utf8").replace('"kind":"knowledge"', '"kind":"gossip"'));
  appendFileSync(log, '{"v":1,"id":"torn');
  memory.add({ claim: "Third." });
  expect(claims(memory.list())).toEqual(["Third.", "Second."]);
  expect(memory.problems()).toMatchObject([
    { line: 2, reason: expect.stringContaining("kind must be") },
    { line: 5, reason: "not valid JSON" },
  ]);
});

test("no value in any field of a stored line makes reading fail", async () => {
  const lines = readFileSync(join(FROZEN, "memory/events.jsonl"), "utf8")
    .split("\n")
    .filter((line) => line.trim());
  const junk = fc.constantFrom(null, 7, "", "x", [], [null], {}, { a: [] }, undefined);
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(), junk, async (line, field, value) => {
      const event = JSON.parse(lines[line % lines.length]);
      const places = [event, event.content ?? event.changes ?? {}].flatMap((owner) =>
        Object.keys(owner).map((key) => [owner, key]),
      );
      const [owner, key] = places[field % places.length];
      owner[key] = key === "v" ? "one" : value;
      const { memory } = opened(lines.with(line % lines.length, JSON.stringify(event)));
      await Promise.all([memory.context(), memory.inbox(), memory.recall("tests", { explain: true })]);
      for (const { id } of everything(memory)) expect(renderRecord(await memory.show(id))).toContain(id);
      expect(memory.add({ claim: "Still writable." }).outcome).toBe("saved");
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("a newer format is refused by name and left as it is", () => {
  const content = '{"v":2,"id":"x","at":"2026-01-01","type":"created"}\n';
  const dir = scratchDir({ "events.jsonl": content });
  expect(() => openMemory({ dir }).add({ claim: "x" })).toThrow(/memory format 2/);
  expect(readFileSync(join(dir, "events.jsonl"), "utf8")).toBe(content);
});

test("the frozen version-1 store opens as it always did", async () => {
  const dir = scratchDir();
  cpSync(FROZEN, dir, { recursive: true });
  const clock = () => new Date("2026-03-02T00:00:00Z");
  const memory = openMemory({ dir: join(dir, "memory"), globalDir: join(dir, "global"), clock });
  const records = exportJsonl(everything(memory))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records).toMatchObject(JSON.parse(readFileSync(join(dir, "expected.json"), "utf8")));
  expect(memory.problems()).toEqual([]);
  expect(memory.propose({ claim: "Anything.", importKey: "notes.md#1" }).outcome).toBe("duplicate");
  expect(memory.propose({ claim: "This was purged." }).reasons).toEqual(["it was purged"]);
  expect(memory.refresh().notices).toEqual([]);
  const clone = onDisk();
  cpSync(join(dir, "shared"), join(clone.root, ".waymark/shared"), { recursive: true });
  clone.memory.accept(clone.memory.arrivals().files);
  expect(claims(clone.memory.list())).toEqual(["Retries stop after five attempts."]);
});
