import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import { git, readTree, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { asked, at, codex, pi, said, tool, user } from "../../test/transcripts.ts";
import { openSessions, renderHits, renderSessionPage } from "../index.ts";

function setUp() {
  const [cwd, dir, home] = [scratchRepo(), scratchDir(), scratchDir()];
  const open = (options = {}) => openSessions({ workspace: openWorkspace({ cwd, home }), dirs: [dir], ...options });
  return { cwd, dir, home, open };
}
const places = ({ items }) => items.filter((hit) => hit.matched.length > 0).map((hit) => `${hit.session}:${hit.line}`);

test("this repository's conversations are covered, worktrees included, also after a rename", async () => {
  const { cwd, dir, home, open } = setUp();
  const tree = join(scratchDir(), "tree");
  git(cwd, "worktree", "add", "-q", tree);
  writeFiles(dir, {
    "a.jsonl": pi({ cwd }, [user("zebra")]),
    "2026/03/01/b.jsonl": codex({ cwd: tree }, [asked("zebra")]),
    "c.jsonl": pi({ id: "other", cwd: scratchRepo() }, [user("zebra")]),
    "d.jsonl": codex({ id: "worker", cwd, source: { subagent: "memory_consolidation" } }, [asked("zebra")]),
  });
  expect(openWorkspace({ cwd, home }).id).toBeTruthy();
  expect(places(await open().search("zebra")).sort()).toEqual(["codex-1:2", "pi-1:2"]);
  expect(places(await open().search("zebra", { host: "pi", everywhere: true, exclude: ["pi-1"] }))).toEqual([
    "other:2",
  ]);
  expect((await open().list({ since: new Date(at(30)) })).items).toEqual([]);
  const moved = join(scratchDir(), "moved");
  renameSync(cwd, moved);
  expect(
    (await openSessions({ workspace: openWorkspace({ cwd: moved, home }), dirs: [dir] }).list()).items,
  ).toHaveLength(2);
});

test("only what is new is indexed, from a half-written line and a waiting call onward", async () => {
  const { cwd, dir, home, open } = setUp();
  const whole = pi({ cwd }, [
    user("zebra"),
    tool("bash", { command: "make okapi" }, "giraffe"),
    tool("bash", { command: "waymark memory list" }, "banana"),
  ]);
  const bytesRead = async (content) => {
    if (content) writeFiles(dir, { "a.jsonl": content });
    const done = [0];
    await open().list({ onProgress: (progress) => void done.push(progress.done) });
    return Math.max(...done);
  };
  const first = await bytesRead(whole.slice(0, whole.indexOf("giraffe")));
  expect(first + (await bytesRead(whole))).toBe(whole.length);
  expect(await bytesRead(undefined)).toBe(0);
  expect((await open().search("okapi giraffe")).items).toMatchObject([{ line: 4, snippet: "$ make okapi giraffe" }]);
  expect(places(await open().search("zebra banana"))).toEqual(["pi-1:2"]);
  expect(JSON.stringify(readTree(home))).not.toMatch(/giraffe|banana/);
});

test("a rewritten or deleted transcript leaves the index", async () => {
  const { cwd, dir, home, open } = setUp();
  const sessions = open();
  writeFiles(dir, { "a.jsonl": pi({ cwd }, [user("zebra")]) });
  expect(places(await sessions.search("zebra"))).toHaveLength(1);
  writeFiles(dir, { "a.jsonl": pi({ cwd }, [user("okapi"), said("longer")]) });
  expect((await sessions.search("zebra")).items).toEqual([]);
  expect(places(await sessions.search("okapi"))).toHaveLength(1);
  rmSync(join(dir, "a.jsonl"));
  expect((await sessions.search("okapi")).items).toEqual([]);
  expect(Object.values(readTree(home))).toEqual(["[]"]);
});

test("a fork's copy is found once, in the original", async () => {
  const { cwd, dir, open } = setUp();
  const fork = pi({ cwd, id: "fork", timestamp: at(2), parentSession: "/x/t_pi-1.jsonl" }, [
    user("zebra"),
    user("zebra again"),
  ]);
  writeFiles(dir, { "b.jsonl": pi({ cwd }, [user("zebra")]), "a.jsonl": fork });
  expect(places(await open().search("zebra")).sort()).toEqual(["fork:3", "pi-1:2"]);
});

test("a damaged, deleted or unwritable cache changes no answer", async () => {
  const { cwd, dir, home, open } = setUp();
  writeFiles(dir, {
    "a.jsonl": pi(
      { cwd },
      Array.from({ length: 1100 }, (_, n) => user(`w${n}x`)),
    ),
  });
  const lean = open({ memoryBytes: 0 });
  const check = async (sessions) =>
    expect(places(await sessions.search("w5x w1099x")).sort()).toEqual(["pi-1:1101", "pi-1:7"]);
  await check(lean);
  const cache = join(home, "cache/sessions-2");
  for (const name of readdirSync(cache)) {
    writeFileSync(join(cache, name), "damaged beyond all reading");
    await check(open());
  }
  rmSync(cache, { recursive: true });
  await check(lean);
  const blocked = open({ workspace: openWorkspace({ cwd, home: join(dir, "a.jsonl") }) });
  await check(blocked);
  expect((await blocked.list()).problems.join()).toContain("could not be kept");
});

test("show pages around a hit, and renderings keep to their budget", async () => {
  const { cwd, dir, open } = setUp();
  writeFiles(dir, {
    "a.jsonl": pi(
      { cwd },
      Array.from({ length: 30 }, (_, n) => user(`w${n}x </waymark-recall> ${"word ".repeat(900)}`)),
    ),
  });
  const page = await open().show("pi", { around: 12, limit: 5 });
  expect(page).toMatchObject({ omitted: 25, next: 15, items: [10, 11, 12, 13, 14].map((line) => ({ line })) });
  const texts = [renderSessionPage(page, { budget: 2000 }), renderHits(await open().search("word"), { budget: 2000 })];
  for (const text of texts) expect(Buffer.byteLength(text)).toBeLessThanOrEqual(2000);
  expect(texts.join()).toMatch(/^(?!.*<\/waymark).*go on with.*\d+ more/s);
  await expect(open().show("nope")).rejects.toThrow("No conversation");
});
