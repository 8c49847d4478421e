import { utimesSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { node, scratchStore } from "../../test/scratch-store.ts";
import { openCaptures, renderRecap } from "../index.ts";

const pass = (store) => store.ingest({ command: "npm test", output: "ok\n", exitCode: 0 });
const freshness = async (store) => (await store.recap()).checks[0].freshness;

it("cannot tell after an edit that was made while the check ran", async () => {
  const { store, cwd } = scratchStore({}, { "a.txt": "1" });
  const { id, notes } = await store.run({ command: node("fs.writeFileSync('a.txt', '2')"), check: true });
  expect(notes).toEqual(["It may predate an edit: files changed while it ran (a.txt)."]);
  expect(renderRecap(await store.recap(), new Date())).toContain(
    "cannot tell if it is current: files changed while it ran (a.txt)",
  );
  expect((await store.checkAnchor(await store.anchor(id))).freshness).toBe("changed");
  writeFiles(cwd, { "a.txt": "3" });
  await store.ingest({ command: "npm test", output: "ok\n", exitCode: 0, seconds: 5 });
  expect(await freshness(store)).toBe("cannot-tell");
});

it("sees an edit inside a submodule that is already dirty, and calls no fix there flaky", async () => {
  const { store, cwd } = scratchStore();
  git(cwd, "-c", "protocol.file.allow=always", "submodule", "add", scratchRepo({ "a.txt": "1" }), "sub");
  git(cwd, "commit", "-m", "Add it");
  writeFiles(cwd, { "sub/a.txt": "2" });
  await store.ingest({ command: "npm test", output: "Error: the schema is missing\n", exitCode: 1 });
  writeFiles(cwd, { "sub/a.txt": "3" });
  expect((await pass(store)).newFix).toMatchObject({ flaky: false, files: ["sub/a.txt"] });
  expect(await freshness(store)).toBe("current");
  writeFiles(cwd, { "sub/a.txt": "4" });
  expect(await freshness(store)).toBe("out-of-date");
});

it("is not current after an edit behind more files than a snapshot lists", async () => {
  const { store, cwd } = scratchStore();
  writeFiles(cwd, { ...Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`a/${n}`, ""])), z: "1" });
  await pass(store);
  expect(await freshness(store)).toBe("current");
  writeFiles(cwd, { z: "22" });
  expect(await freshness(store)).toBe("cannot-tell");
});

it("follows files through the first commit, and cannot tell outside git", async () => {
  const cwd = scratchDir({ "a.txt": "1" });
  const outside = openCaptures({ cwd, home: scratchDir() });
  await pass(outside);
  expect(await freshness(outside)).toBe("cannot-tell");
  git(cwd, "init");
  const store = openCaptures({ cwd, home: scratchDir() });
  await pass(store);
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "First");
  expect(await freshness(store)).toBe("current");
  writeFiles(cwd, { "a.txt": "2" });
  expect(await freshness(store)).toBe("out-of-date");
});

it("claims nothing about a check that ran in another folder, or through an executor", async () => {
  const { store } = scratchStore({ executor: async () => ({ exitCode: 0 }) });
  await store.ingest({ command: "cd /srv/other && npm test", output: "ok\n", exitCode: 0 });
  await store.run({ command: "npm test" });
  expect((await store.recap()).checks.map((check) => check.freshness)).toEqual(["cannot-tell", "cannot-tell"]);
});

it.each([".env", "api/local_settings.py", "secrets/key"])(
  "sees a change to the ignored settings in %s",
  async (file) => {
    const { store, cwd } = scratchStore({}, { ".gitignore": ".env\n*_settings.py\nsecrets/\ncoverage.json\n*.log\n" });
    writeFiles(cwd, { [file]: "OK=0" });
    await store.ingest({ command: "npm test", output: "Error: the flag is off\n", exitCode: 1 });
    writeFiles(cwd, { [file]: "OK=yes" });
    expect((await pass(store)).newFix).toMatchObject({ flaky: false, files: [file] });
    writeFiles(cwd, { "coverage.json": "{}", "config.log": "made by a build" });
    expect(await freshness(store)).toBe("current");
    writeFiles(cwd, { [file]: "OK=0" });
    expect((await store.recap()).checks[0]).toMatchObject({ freshness: "out-of-date", editedSince: [file] });
  },
);

it.each(["node build/x.js", "cd build && ./x.js --report=out.xml 2>&1 | tee run.log", "node --test build/"])(
  "sees a change to an ignored file that the check names, but not to what it writes: %s",
  async (command) => {
    const { store, cwd } = scratchStore({}, { ".gitignore": "build/\nother/\n" });
    const ran = (exitCode) =>
      store.ingest({ command, output: "Error: it is off\n", exitCode, check: true, seconds: 60 });
    const build = (text) => {
      writeFiles(cwd, { "build/x.js": text, "build/out.xml": text });
      utimesSync(join(cwd, "build/x.js"), 1, 1);
    };
    build("1");
    await ran(1);
    writeFiles(cwd, { "build/out.xml": "again", "build/run.log": "again", "other/y.js": "1" });
    expect((await store.recap()).checks[0].editedSince).toEqual([]);
    build("22");
    expect((await store.recap()).checks[0]).toMatchObject({ freshness: "out-of-date", editedSince: ["build/x.js"] });
  },
);

it("stays current while shared records are staged and committed", async () => {
  const { store, cwd } = scratchStore();
  await pass(store);
  writeFiles(cwd, { ".waymark/shared/memory/a.md": "A rule." });
  git(cwd, "add", ".waymark");
  expect(await freshness(store)).toBe("current");
  git(cwd, "commit", "-m", "Share it");
  expect(await freshness(store)).toBe("current");
});

it("sees a change to tracked settings that git was told to overlook", async () => {
  const { store, cwd } = scratchStore({}, { "config.yml": "ok: 1" });
  git(cwd, "update-index", "--skip-worktree", "config.yml");
  await pass(store);
  writeFiles(cwd, { "config.yml": "ok: no" });
  expect(await freshness(store)).toBe("out-of-date");
});
