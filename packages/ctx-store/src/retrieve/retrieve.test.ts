import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lines, node, scratchStore, size, TOKEN } from "../../test/scratch-store.ts";
import { renderAllMatches, renderDiff, renderListing } from "../index.ts";

async function kept(output, options = {}) {
  const { store } = scratchStore(options);
  const { id } = await store.ingest({ command: "./job", output, exitCode: 0 });
  return { store, id };
}
const numbers = ({ items }) => items.map(({ number }) => number);

describe("show", () => {
  it.each([
    ["7", [7]],
    ["2-4", [2, 3, 4]],
    ["99-", [99, 100]],
    ["-2", [99, 100]],
    ["-3:-2", [98, 99]],
    ["99-500", [99, 100]],
  ])("reads the range %s", async (range, expected) => {
    const { store, id } = await kept(lines(100));
    expect(numbers(await store.show(id.slice(0, 4), { range }))).toEqual(expected);
  });

  it("counts what its budget leaves out, and says how to go on", async () => {
    const { store, id } = await kept(lines(5000));
    const listing = await store.show(id, { budget: 1000 });
    expect(listing.items.length + listing.omitted).toBe(5000);
    expect(renderListing(listing)).toContain(`ask for ${listing.items.length + 1}-5000`);
    expect(size(renderListing(listing))).toBeLessThanOrEqual(1000);
  });

  it("names a bad range, a line past the end and an unknown id", async () => {
    const { store, id } = await kept(lines(3));
    await expect(store.show(id, { range: "9-2" })).rejects.toThrow("not a range");
    await expect(store.show(id, { range: "9" })).rejects.toThrow("has only 3 lines");
    await expect(store.show("../../etc")).rejects.toThrow("No capture has the id");
  });

  it("masks a private key even from its middle", async () => {
    const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" });
    const { store, id } = await kept(pem);
    expect(renderListing(await store.show(id, { range: "4-5" }))).toBe(
      "4: [masked private-key]\n5: [masked private-key]",
    );
  });

  it("gives the same bytes and lines wherever chunks and segments are cut", async () => {
    const { store } = scratchStore({ maxCaptureBytes: 2048 });
    const holds = fc.asyncProperty(
      fc.array(fc.stringMatching(/^[a-zé中]{1,20}$/), { minLength: 1, maxLength: 30 }),
      fc.integer({ min: 1, max: 99 }),
      fc.nat(),
      async (rows, step, pick) => {
        const bytes = Buffer.from(rows.join("\n"));
        const output = Array.from({ length: Math.ceil(bytes.length / step) }, (_, n) =>
          bytes.subarray(n * step, (n + 1) * step),
        );
        const { id } = await store.ingest({ command: "./job", output, exitCode: 0 });
        const from = pick % rows.length;
        expect(Buffer.concat([...store.raw(id)])).toEqual(bytes);
        expect((await store.show(id, { range: `${from + 1}-` })).items.map(({ text }) => text)).toEqual(
          rows.slice(from),
        );
      },
    );
    await fc.assert(holds, { seed: 3, numRuns: 60 });
  });
});

describe("search", () => {
  const log = `${lines(50)}Connection refused (db.local)\n${lines(50)}the connections were retried\nauth ${TOKEN}\n`;

  it("finds literal text, patterns and several of either, with context", async () => {
    const { store, id } = await kept(log);
    expect(numbers(await store.search(id, { patterns: ["(db.local)", "retried"] }))).toEqual([51, 102]);
    expect(numbers(await store.search(id, { patterns: ["^conn.*d \\("], mode: "regex", context: 1 }))).toEqual([
      50, 51, 52,
    ]);
  });

  it("counts every match beyond its limit", async () => {
    const { store, id } = await kept(log);
    expect(await store.search(id, { patterns: ["went"], limit: 3 })).toMatchObject({ total: 100, omitted: 97 });
  });

  it("ranks lines by words in any form", async () => {
    const { store, id } = await kept(log);
    expect(numbers(await store.search(id, { patterns: ["retry connecting"], mode: "words" }))).toEqual([102, 51]);
  });

  it("neither shows a secret nor confirms a guess at one", async () => {
    const { store, id } = await kept(log);
    expect(renderListing(await store.search(id, { patterns: ["auth"] }))).toBe("103: auth [masked github-token]");
    expect((await store.search(id, { patterns: [TOKEN.slice(0, 9)] })).total).toBe(0);
  });

  it("stops a pattern that never finishes", async () => {
    const { store, id } = await kept(`${"a".repeat(60)}!\n`);
    await expect(store.search(id, { patterns: ["^(a+)+$"], mode: "regex" })).rejects.toThrow("did not finish");
  });
});

describe("transform", () => {
  const table = "GET /a 10\nGET /b 2.5\nPUT /a 30\nnothing\n";
  it.each([
    [table, ["match=^GET", "count"], ["2"]],
    [table, ["exclude=GET", "column=1"], ["PUT", "nothing"]],
    [table, ["column=2", "unique"], ["/a", "/b"]],
    [table, ["column=2", "top=1"], ["2\t/a"]],
    [table, ["group=^([A-Z]+)"], ["2\tGET", "1\tPUT"]],
    [table, ["column=3", "sort=desc"], ["30", "10", "2.5"]],
    [table, ["sum"], ["42.5"]],
    [table, ["min"], ["2.5"]],
    [table, ["max"], ["30"]],
    ["a,1\nb,2\n", ["column=-1:,", "mean"], ["1.5"]],
    ['{"a":{"b":1}}\n{"a":{"b":"x"}}\n', ["json=a.b"], ["1", "x"]],
    [JSON.stringify({ items: [{ n: 1 }, { n: 4 }] }, null, 2), ["json=items[].n", "sum"], ["5"]],
    ["API_TOKEN=abcd1234\n", ["extract==(.*)"], ["[masked secret]"]],
  ])("case %#: %j with %j", async (output, steps, expected) => {
    const { store, id } = await kept(output);
    expect((await store.transform(id, steps)).items).toEqual(expected);
  });

  it("says which rows it could not use, and names an unknown step", async () => {
    const { store, id } = await kept(table);
    expect((await store.transform(id, ["sum"])).notes).toEqual(["sum skipped 1 row with no such value"]);
    await expect(store.transform(id, ["constructor"])).rejects.toThrow("is not a step");
  });
});

it("pipes a capture's exact bytes into a command", async () => {
  const output = lines(30_000);
  const { store, id } = await kept(output);
  const { text } = await store.exec(id, { command: node("console.log(fs.readFileSync(0).length)") });
  expect(text.trim()).toBe(String(output.length));
  expect((await store.exec(id, { command: node("") })).exitCode).toBe(0);
});

it("diffs two captures without their timings", async () => {
  const { store, id } = await kept("built in 1.2s\nsame\nold\n");
  const after = await store.ingest({ command: "./job", output: "built in 3.4s\nsame\nsame\nnew\n", exitCode: 0 });
  expect(
    renderDiff(await store.diff(id, after.id))
      .split("\n")
      .slice(1),
  ).toEqual(["-3: old", "+3: same", "+4: new"]);
  expect((await store.diff(id, after.id, { exact: true })).added).toBe(3);
});

it("finds earlier runs by intent", async () => {
  const { store } = await kept("a");
  const { id } = await store.ingest({ command: "./other", intent: "checking the migrations", output: "", exitCode: 0 });
  expect((await store.list({ query: "migration" })).items.map((capture) => capture.id)).toEqual([id]);
  expect(await store.list({ limit: 1 })).toMatchObject({ omitted: 1 });
});

it("searches every capture, newest first, and counts what it leaves out", async () => {
  const { store } = scratchStore();
  const old = await store.ingest({ command: "serve", output: lines(20, (n) => `ECONNREFUSED ${n}`), context: "a" });
  await store.ingest({ command: "build", output: "fine\n" });
  await new Promise((resolve) => setTimeout(resolve, 20));
  const latest = await store.ingest({ command: "curl", output: `ok\nECONNREFUSED ${TOKEN}\n`, context: "b" });
  const found = await store.searchAll({ patterns: ["econnrefused"] });
  expect(found.items.map(({ capture, total }) => [capture.id, total])).toEqual([
    [latest.id, 1],
    [old.id, 20],
  ]);
  expect(renderAllMatches(found)).toMatch(/curl · 1 match\n2: ECONNREFUSED \[masked[\s\S]*serve · 5 of 20 matches/);
  expect(await store.searchAll({ patterns: ["ECONN"], limit: 1 })).toMatchObject({ omitted: 1, searched: 3 });
  expect((await store.searchAll({ patterns: ["ECONN"], reader: "a" })).items).toHaveLength(1);
  expect(renderAllMatches(await store.searchAll({ patterns: ["nothing"] }))).toBe("[no match in 3 captures]");
});
