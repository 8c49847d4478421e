import { expect, test } from "vitest";
import { claims, TOKEN, testClock, typed } from "../../test/setup.ts";
import { openMemory, renderInbox, renderRecord } from "../index.ts";

const FACTS = [
  "Logs rotate daily.",
  "Builds use turbo.",
  "Docs are Markdown.",
  "Icons are SVG.",
  "Ports start high.",
  "Time is UTC.",
];

test("the inbox shows five items, the user's own words first", async () => {
  const memory = openMemory();
  for (const claim of FACTS) memory.propose({ claim });
  memory.propose({ claim: "We no longer support Node 18." }, typed("We no longer support Node 18."));
  const inbox = await memory.inbox();
  expect(claims(inbox)).toEqual(["We no longer support Node 18.", ...FACTS.slice(0, 4)]);
  expect(renderInbox(inbox)).toContain("[2 more;");
  expect((await memory.context()).text).toBe("");
  expect((await memory.recall("logs")).items).toEqual([]);
});

test("machine proposals expire after 14 days, and deferred ones come back first", async () => {
  const { clock, pass } = testClock();
  const memory = openMemory({ clock });
  const [old, later] = FACTS.slice(0, 2).map((claim) => memory.propose({ claim }).record.id);
  memory.propose({ claim: FACTS[2] }, typed(FACTS[2]));
  memory.defer([later], 10);
  expect(claims(await memory.inbox())).toEqual([FACTS[2], FACTS[0]]);
  pass(15);
  expect(claims(await memory.inbox())).toEqual([FACTS[2], FACTS[1]]);
  expect(memory.get(old).status).toBe("expired");
  expect(memory.prune().expiredCandidates).toBe(1);
  expect(memory.prune().expiredCandidates).toBe(0);
});

test.each([
  [undefined, "contested"],
  ["replace", "superseded"],
  ["keep", "active"],
])("approving a contradiction with %s leaves the old record %s", async (conflicts, status) => {
  const memory = openMemory();
  const old = memory.add({ claim: "This project supports Node 18." }).record;
  const { id } = memory.propose({ claim: "This project no longer supports Node 18." }).record;
  expect(renderInbox(await memory.inbox())).toContain(`may contradict: ${old.claim}`);
  await memory.approve([id], { conflicts });
  expect([memory.get(id).status, memory.get(old.id).status]).toEqual(["active", status]);
});

test("bulk approval changes nothing if one id is wrong", async () => {
  const memory = openMemory();
  const ids = FACTS.map((claim) => memory.propose({ claim }).record.id);
  await expect(memory.approve([...ids, "mnothing"])).rejects.toThrow(/No memory/);
  expect(memory.list().items).toEqual([]);
  await memory.approve(ids.map((id) => id.slice(0, 8)));
  expect(memory.list().items).toHaveLength(FACTS.length);
});

test("a request to forget waits for a person, and is not made twice", async () => {
  const memory = openMemory({ review: "auto" });
  const { id } = memory.add({ claim: FACTS[0] }).record;
  expect(memory.askToForget(id, "outdated").outcome).toBe("waiting");
  expect((await memory.inbox()).items).toMatchObject([{ id, needs: "request", status: "active" }]);
  expect(memory.reject([id])[0].status).toBe("active");
  expect(memory.askToForget(id, "outdated").outcome).toBe("dropped");
  memory.askToForget(id, "logging was removed");
  expect((await memory.approve([id]))[0].status).toBe("forgotten");
});

test("a record's history shows every correction, and its old wording does not return", async () => {
  const memory = openMemory();
  const { id } = memory.propose({ claim: "Retries stop at 3." }).record;
  await memory.revise(id, { claim: "Retries stop at 4." });
  memory.contest(id, "the code says 5");
  const next = memory.add({ claim: "Retries stop at 5.", supersedes: [id] }).record;
  expect(renderRecord(await memory.show(id))).toMatch(
    /created as candidate: Retries stop at 3.*revised: Retries stop at 4.*contested: the code says 5.*superseded, see/s,
  );
  expect(memory.get(id).successor).toBe(next.id);
  expect(memory.propose({ claim: "Retries stop at 3." }).outcome).toBe("dropped");
});

test("a global candidate can be approved for this project alone", async () => {
  const memory = openMemory();
  const { id } = memory.propose({ claim: FACTS[0], scope: { level: "global" } }).record;
  await memory.revise(id, { scope: { level: "project" } });
  expect(memory.list().items).toMatchObject([{ claim: FACTS[0], scope: { level: "project" } }]);
  expect((await memory.inbox()).items).toEqual([]);
});

test("new evidence raises confidence, and decay lowers it until a person confirms", async () => {
  const { clock, pass } = testClock();
  const memory = openMemory({ clock });
  const { id } = memory.add({ claim: "The migration is half done.", kind: "project_state", confidence: 0.6 }).record;
  const evidence = [{ kind: "file", ref: "db.sql", excerpt: "ALTER TABLE users" }];
  expect(memory.reinforce(id, evidence).record.confidence).toBe(0.7);
  expect(memory.reinforce(id, evidence).outcome).toBe("duplicate");
  pass(31);
  memory.prune();
  expect((await memory.recall("migration")).items[0]).toMatchObject({ status: "active", marks: ["review overdue"] });
  expect(memory.decay()).toMatchObject([{ status: "stale", confidence: 0.53 }]);
  expect((await memory.inbox()).items).toMatchObject([{ id, needs: "due" }]);
  await memory.approve([id]);
  expect((await memory.recall("migration")).items[0]).toMatchObject({ status: "active", marks: [] });
});

test("a plan can be previewed, goes through review, and spares what was written meanwhile", async () => {
  const memory = openMemory();
  const [a, b, c] = FACTS.slice(0, 3).map((claim) => memory.add({ claim }).record.id);
  const source = { channel: "consolidation" };
  const steps = [
    { action: "add", proposal: { claim: FACTS[3] }, source },
    { action: "add", proposal: { claim: FACTS[3] }, source },
    { action: "add", proposal: { claim: TOKEN }, source },
    { action: "merge", record: a, proposal: { claim: "Logs rotate daily, at midnight." }, source },
    { action: "contradict", record: b, proposal: { claim: "Builds use make." }, source },
    { action: "retire", record: c, reason: "no docs remain", source },
  ];
  const expected = ["waiting", "duplicate", "refused", "waiting", "waiting", "waiting"];
  expect(memory.preview(steps).map(({ outcome }) => outcome)).toEqual(expected);
  expect((await memory.inbox()).items).toEqual([]);
  memory.add({ claim: FACTS[5] });
  expect(memory.apply(steps).map(({ outcome }) => outcome)).toEqual(expected);
  expect(claims(memory.list()).sort()).toEqual([...FACTS.slice(0, 3), FACTS[5]].sort());
  await memory.approve((await memory.inbox()).items.map(({ id }) => id));
  expect(claims(memory.list()).sort()).toEqual([
    "Builds use make.",
    FACTS[3],
    "Logs rotate daily, at midnight.",
    FACTS[5],
  ]);
  expect(memory.get(a).claim).toBe("Logs rotate daily, at midnight.");
});

test("a second import is a no-op, whatever became of the first", async () => {
  const memory = openMemory();
  memory.add({ claim: FACTS[3] });
  const steps = FACTS.slice(0, 4).map((claim, at) => ({
    action: "add",
    proposal: { claim, importKey: `file#${at}` },
    source: { channel: "import" },
  }));
  const [revised, rejected, purged, known] = memory.apply(steps).map(({ record }) => record.id);
  await memory.revise(revised, { claim: "Something else entirely." });
  await memory.revise(known, { claim: "Another thing." });
  memory.reject([rejected]);
  memory.purge(purged);
  expect(memory.apply(steps).map(({ reasons }) => reasons[0])).toEqual(Array(4).fill("it was imported before"));
});

test("changed code warns on any branch, is queued only on the default one, and a revert clears it", async () => {
  const world = { code: "v1", branch: "main" };
  const memory = openMemory({
    branches: () => ({ current: world.branch, default: "main" }),
    resolveAnchor: ({ fingerprint }) => ({ freshness: fingerprint === world.code ? "fresh" : "changed" }),
    renewAnchor: (anchor) => ({ ...anchor, fingerprint: world.code }),
  });
  const { id } = memory.add({
    claim: "Retries stop at three.",
    anchors: [{ kind: "item", target: "net.ts::retry", fingerprint: "v1" }],
  }).record;
  const state = async () => [(await memory.recall("retries")).items[0].freshness, (await memory.inbox()).items.length];
  expect(await state()).toEqual(["fresh", 0]);
  Object.assign(world, { code: "v2", branch: "feature" });
  expect(await state()).toEqual(["changed", 0]);
  expect((await memory.context()).text).toContain("warning: net.ts::retry has changed");
  world.branch = "main";
  expect(await state()).toEqual(["changed", 1]);
  world.code = "v1";
  expect(await state()).toEqual(["fresh", 0]);
  world.code = "v3";
  await memory.approve([id]);
  expect(await state()).toEqual(["fresh", 0]);
});

test("a remembered pass is marked out of date, and an anchor that cannot be checked is not called fresh", async () => {
  const memory = openMemory({
    resolveAnchor({ kind }) {
      if (kind === "file") throw new Error("no parser");
      return { freshness: "changed", note: "that pass predates the latest edit" };
    },
  });
  memory.add({ claim: "The suite passes.", anchors: [{ kind: "command", target: "npm test", fingerprint: "x" }] });
  memory.add({ claim: "The schema is frozen.", anchors: [{ kind: "file", target: "a.sql", fingerprint: "x" }] });
  expect((await memory.recall("suite")).items[0].warning).toContain("predates the latest edit");
  expect((await memory.recall("schema")).items[0]).toMatchObject({
    freshness: "unanchored",
    warning: expect.stringContaining("no parser"),
  });
  expect((await memory.inbox()).items).toEqual([]);
});
