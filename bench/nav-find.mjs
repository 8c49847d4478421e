// node bench/nav-find.mjs REPOSITORY… [--fixes 50]
// How often the file that a real fix changed is ranked first, and in the top five, at the commit before the fix.
// The baselines see only source files of the answer's language, which `find` is not told. Needs git and rg.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { searchTerms } from "@x/core";
import { openNavigator } from "@x/nav";
import MiniSearch from "minisearch";
import { report, scratch } from "./measure.mjs";
import { fixesOf, git, NOT_SOURCE } from "./nav-fixes.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { fixes: { type: "string" } } });

/** BM25 over each file's path and text. Only files that changed are indexed again. */
function createBm25(root) {
  const index = new MiniSearch({ fields: ["text"], tokenize: searchTerms, processTerm: (term) => term });
  const held = new Map();
  return (files, query) => {
    const now = new Map(files.map((id) => [id, `${id}\n${readFileSync(join(root, id), "utf8")}`]));
    for (const [id, text] of held) if (now.get(id) !== text && held.delete(id)) index.remove({ id, text });
    for (const [id, text] of now) if (!held.has(id) && held.set(id, text)) index.add({ id, text });
    return index.search(query).map(({ id }) => id);
  };
}

/** Files by how many lines hold a word of the subject. */
function byRipgrep(root, files, query) {
  const words = (query.split("\n")[0].match(/\w{4,}/g) ?? ["fix"]).map((word) => `-e${word}`);
  const { stdout } = spawnSync("rg", ["-ciFH", ...words, "--", ...files], { cwd: root, encoding: "utf8" });
  const counts = stdout.split("\n").map((line) => line.split(":"));
  return counts.sort((a, b) => (b[1] ?? 0) - (a[1] ?? 0)).map(([file]) => file);
}

function summary(repository, places) {
  const share = (method, top) => Math.round((100 * places.filter((each) => each[method] < top).length) / places.length);
  const cells = ["find", "BM25", "ripgrep"].map((method) => [method, `${share(method, 1)}%, ${share(method, 5)}%`]);
  return { repository, fixes: places.length, ...Object.fromEntries(cells) };
}

const home = scratch();
const rows = [];
const all = [];
for (const repository of positionals) {
  const root = scratch();
  git(root, "clone", "--quiet", "--shared", "--no-checkout", repository, ".");
  const nav = openNavigator({ root, home, cacheDir: false });
  const bm25 = createBm25(root);
  const places = [];
  for (const { parent, query, file } of fixesOf(repository, Number(values.fixes ?? 50))) {
    git(root, "checkout", "--quiet", "--force", parent);
    const tracked = git(root, "ls-files", "-z").split("\0");
    const files = tracked.filter((each) => extname(each) === extname(file) && !NOT_SOURCE.test(each));
    const placeIn = (ranked) => (ranked.includes(file) ? ranked.indexOf(file) : Number.POSITIVE_INFINITY);
    const BM25 = placeIn(bm25(files, query));
    const ripgrep = placeIn(byRipgrep(root, files, query));
    const { items } = await nav.find(query);
    places.push({ find: placeIn(items.map((item) => item.file)), BM25, ripgrep });
  }
  await nav.close();
  rows.push(summary(repository, places));
  console.error(rows.at(-1));
  all.push(...places);
}
report("The changed file first, and in the top five; the target is 60% and 88%", [...rows, summary("all", all)]);
