import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";

const filesOf = ({ items }) => [...new Set(items.map(({ file }) => file))].sort();

function withIgnoredFiles() {
  const opened = open({
    "build/release.js": "export function signRelease() {} // owes\n",
    "src/a.txt": "owes\n",
    "src/deep/test/d.txt": "owes\n",
  });
  git(opened.dir, "init");
  git(opened.dir, "add", ".");
  opened.write({
    ".gitignore": "*.local.txt\nsecrets/\nbuild/\n",
    "src/b.local.txt": "owes\n",
    "secrets/c.txt": "owes\n",
    "build/made.js": "export function signRelease() {} // owes\n",
  });
  return opened.nav;
}

test("a file that git tracks is seen although .gitignore matches it", async () => {
  const nav = withIgnoredFiles();
  expect(filesOf(await nav.search("signRelease"))).toEqual(["build/release.js"]);
  expect(filesOf(await nav.symbols("signRelease"))).toEqual(["build/release.js"]);
  expect(filesOf(await nav.find("sign the release"))).toEqual(["build/release.js"]);
  expect(JSON.stringify(await nav.map())).toContain("build/release.js");
  expect(filesOf(await nav.search("signRelease", { within: ["src"] }))).toEqual([]);
});

test("a glob only narrows", async () => {
  const nav = withIgnoredFiles();
  const matching = async (...globs) => filesOf(await nav.search("owes", { globs }));
  expect(await matching("**/*")).toEqual(await matching());
  expect(await matching("src/**")).toEqual(["src/a.txt", "src/deep/test/d.txt"]);
  expect(await matching("/src/*.txt", "*.js")).toEqual(["build/release.js", "src/a.txt"]);
  expect(await matching("*.txt", "!test")).toEqual(["src/a.txt"]);
  expect(await matching("!build/")).toEqual(["src/a.txt", "src/deep/test/d.txt"]);
  expect(await matching("secrets/*")).toEqual([]);
  await expect(matching("src/[")).rejects.toThrow("glob");
});

const MENU = '# Le menu du jour\ndef café_total():\n    return "crème brûlée"\n';

test.each([
  ["Windows-1252", Buffer.from(MENU, "latin1")],
  ["UTF-16LE with no mark", Buffer.from(MENU, "utf16le")],
  ["UTF-16BE with no mark", Buffer.from(MENU, "utf16le").swap16()],
  ["UTF-16 with a mark", Buffer.from(`\ufeff${MENU}`, "utf16le")],
])("text in %s is found as it is in UTF-8", async (_, bytes) => {
  const { nav } = open({ "menu.py": bytes, "plain.txt": "crème\n" });
  const lines = async (...args) => (await nav.search(...args)).items.map(({ file, line }) => `${file}:${line}`);
  expect(await lines("crème")).toEqual(["menu.py:3", "plain.txt:1"]);
  expect(await lines("br.l.e", { regex: true })).toEqual(["menu.py:3"]);
  expect(await lines(["return", "jour"])).toEqual(["menu.py:1", "menu.py:3"]);
  expect(filesOf(await nav.symbols("café_total"))).toEqual(["menu.py"]);
});

test("a listing that is kept between calls shows every change made just before a call", async () => {
  const { nav, dir, write } = open({ "src/a.js": "// owes\n", "build/b.js": "// owes\n", ".gitignore": "build/\n" });
  git(dir, "init");
  mkdirSync(join(dir, "empty/deep"), { recursive: true });
  const found = async () => filesOf(await nav.find("owes"));
  const steps = [
    [() => write({ "empty/deep/c.js": "// owes\n" }), ["empty/deep/c.js", "src/a.js"]],
    [() => write({ ".git/info/exclude": "empty/\n" }), ["src/a.js"]],
    [() => git(dir, "add", "--force", "build/b.js"), ["build/b.js", "src/a.js"]],
    [() => write({ ".gitignore": "src/\n" }), ["build/b.js"]],
    [() => write({ "build/b.js": "// paid\n" }), []],
    [() => write({ ".ignore": "!src/\n" }), ["src/a.js"]],
    [() => renameSync(join(dir, "src"), join(dir, "lib")), ["lib/a.js"]],
  ];
  for (const [change, expected] of steps) {
    // Only files that have been still for a moment are trusted, and only from the second call on.
    await sleep(60);
    await found();
    await found();
    change();
    expect(await found()).toEqual(expected);
  }
});
