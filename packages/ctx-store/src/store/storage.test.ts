import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import { git, readTree, scratchDir, writeFiles } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { lines, node, posix, scratchStore, TOKEN } from "../../test/scratch-store.ts";
import { openCaptures, renderListing } from "../index.ts";

const put = (store, output, request = {}) => store.ingest({ command: "./job", output, exitCode: 1, ...request });
const folderOf = ({ cwd, home }) => join(openWorkspace({ cwd, home }).stateDir, "captures");
/** A home that cannot be created, even by root. */
const unwritableHome = () => join(scratchDir({ file: "" }), "file", "home");
const hex = (n) => (Math.imul(n, 2654435761) >>> 0).toString(16);

it("keeps the head and the end past the cap, with true line numbers, and says so", async () => {
  const { store } = scratchStore({ maxCaptureBytes: 1 << 16 });
  const { id, text } = await put(store, lines(50_000));
  expect(text).toContain("only the head and the end are kept");
  expect(Buffer.concat([...store.raw(id)]).length).toBeLessThanOrEqual(1 << 16);
  expect((await store.show(id, { range: "1" })).items).toEqual([{ number: 1, text: "step 1 went well" }]);
  expect((await store.show(id, { range: "-1" })).items).toEqual([{ number: 50_000, text: "step 50000 went well" }]);
  expect(renderListing(await store.show(id, { range: "25000-25001" }))).toContain("lines 25000-25001 were not kept");
});

it("holds its quota by itself, dropping the oldest", async () => {
  const place = scratchStore({ maxCaptureBytes: 100_000, quotaBytes: 250_000 });
  const ids = [];
  for (let run = 0; run < 20; run++) {
    ids.push((await put(place.store, lines(20_000, hex), { exitCode: 0 })).id);
    const dir = folderOf(place);
    expect(readdirSync(dir).reduce((all, name) => all + statSync(join(dir, name)).size, 0)).toBeLessThan(251_000);
  }
  await expect(place.store.get(ids[0])).rejects.toThrow("No capture");
  expect((await place.store.get(ids[19])).lines).toBe(20_000);
});

it("expires captures after 14 days, also those of a repository that is no longer used", async () => {
  const { store, home } = scratchStore();
  await put(store, "old");
  await put(openCaptures({ cwd: scratchDir(), home, clock: () => new Date(Date.now() + 15 * 86_400_000) }), "new");
  expect((await store.list()).items).toEqual([]);
});

it("names a corrupt capture and loses no other", async () => {
  const place = scratchStore();
  const [data, record, good] = [
    await put(place.store, lines(99)),
    await put(place.store, "b"),
    await put(place.store, "c"),
  ];
  const file = join(folderOf(place), `${data.id}.0.gz`);
  writeFileSync(file, readFileSync(file).fill(0, 40, 44));
  writeFileSync(join(folderOf(place), `${record.id}.json`), "{");
  await expect(place.store.show(data.id)).rejects.toThrow(`Capture ${data.id} is corrupt`);
  expect((await place.store.verify()).problems.map(({ id }) => id).sort()).toEqual([data.id, record.id].sort());
  expect((await place.store.show(good.id)).items).toHaveLength(1);
  await place.store.forget(record.id);
  expect((await place.store.verify()).checked).toBe(2);
});

it("leaves nothing of a forgotten capture, not even in the record of its fix", async () => {
  const { store, cwd, home } = scratchStore();
  const { id } = await put(store, `error: rejected zebra-credential ${TOKEN}\n`, {
    command: `./job ${TOKEN}`,
    context: "a",
  });
  writeFiles(cwd, { "a.txt": "1" });
  await put(store, "", { command: `./job ${TOKEN}`, exitCode: 0 });
  expect(JSON.stringify(readTree(home))).toContain("zebra-credential");
  await store.forget(id);
  const left = readTree(home);
  expect(JSON.stringify(left)).not.toMatch(new RegExp(`zebra-credential|${TOKEN}`));
  expect(Object.keys(left).filter((name) => name.includes(id))).toEqual([]);
});

it("shows a loss in the ledger when more is fetched back than was saved", async () => {
  const { store } = scratchStore({ hostCap: 30_000 });
  await put(store, lines(100_000));
  expect(store.ledger.bill()).toMatchObject({ hostBytes: 30_000, outputs: 1 });
  store.ledger.record({ kind: "retrieval", shownBytes: 40_000 });
  expect(store.ledger.bill().netBytes).toBeLessThan(-10_000);
});

describe("when the home cannot be written", () => {
  it("uses the worktree's folder, which git does not see and any reader finds", async () => {
    const { store, cwd, home } = scratchStore({ home: unwritableHome() });
    const { id, notes } = await put(store, "kept\n");
    expect(notes).toEqual([]);
    expect(git(cwd, "status", "--porcelain")).toBe("");
    expect((await openCaptures({ cwd, home }).show(id)).items[0].text).toBe("kept");
  });

  const indexes = ["--index-version=2", "--index-version=4", "--split-index"];
  it.each(indexes)("refuses that folder if it is tracked (%s), and still answers with one warning", async (form) => {
    const files = { ".waymark/config.json": "{}", ".waymark/local/captures/planted": "x" };
    const { store, cwd } = scratchStore({ home: unwritableHome() }, files);
    git(cwd, "update-index", form);
    expect(await put(store, lines(900))).toMatchObject({
      id: null,
      text: lines(900),
      notes: [expect.stringContaining("tracked by git")],
    });
  });

  it.runIf(posix)("refuses that folder if it is a link, and deletes only regular files that it named", async () => {
    const outside = scratchDir({ "aaaaaaaaaa.json": "precious" });
    const linked = scratchStore({ home: unwritableHome() });
    mkdirSync(join(linked.cwd, ".waymark/local"), { recursive: true });
    symlinkSync(outside, join(linked.cwd, ".waymark/local/captures"));
    expect((await put(linked.store, "x")).notes[0]).toContain("is a link");
    await linked.store.prune({ quotaBytes: 0 });

    const { store, cwd } = scratchStore({ home: unwritableHome() });
    await put(store, "x");
    const dir = join(cwd, ".waymark/local/captures");
    writeFiles(dir, { "notes.txt": "mine" });
    symlinkSync(join(outside, "aaaaaaaaaa.json"), join(dir, "bbbbbbbbbb.json"));
    await store.prune({ quotaBytes: 0 });
    expect(readdirSync(dir)).toEqual(expect.arrayContaining(["notes.txt", "bbbbbbbbbb.json"]));
    expect(readTree(outside)).toEqual({ "aaaaaaaaaa.json": "precious" });
  });
});

it("keeps every byte of a stream of several full segments", async () => {
  const { store } = scratchStore();
  const { id } = await store.run({
    command: node("for (let n = 0; n < 140; n++) console.log(`${n} `.repeat(40_000))"),
  });
  const expected = lines(140, (n) => `${n - 1} `.repeat(40_000));
  expect(Buffer.concat([...store.raw(id)]).equals(Buffer.from(expected))).toBe(true);
  expect((await store.show(id, { range: "130" })).items[0].text).toMatch(/^129 129 /);
});

it.runIf(posix)("keeps 1 MB of 200 MB of `yes`, with its end", async () => {
  const { store } = scratchStore({ maxCaptureBytes: 1 << 20, quotaBytes: 5 << 20 });
  const { id, capture } = await store.run({ command: "yes | head -c 200000000; echo the end" });
  expect(capture.bytes).toBeGreaterThan(200_000_000);
  expect(Buffer.concat([...store.raw(id)]).length).toBeLessThanOrEqual(1 << 20);
  expect((await store.show(id, { range: "-1" })).items).toMatchObject([{ text: "the end" }]);
});
