// node bench/anchors.mjs REPOSITORY [--commits 30] [--sample 150] [--misses]
// node bench/anchors.mjs --releases rxjs@6.5.5 rxjs@6.6.7 … [--folder src]
// Anchors items at each commit and checks them at the next, beside anchoring by file hash. Whether an item was edited
// is decided by Python's `ast` and the TypeScript compiler, without comments and docstrings. With --releases the
// history is built, one commit for each npm release or folder that is named.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { hashOf } from "@x/core/internal";
import { openNavigator } from "@x/nav";
import { compare, report, scratch } from "./measure.mjs";
import { definitionsOf, hasTruth } from "./nav-truth.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    releases: { type: "boolean" },
    misses: { type: "boolean" },
    folder: { type: "string", default: "." },
    commits: { type: "string", default: "30" },
    sample: { type: "string", default: "150" },
  },
});
if (positionals.length === 0) throw new Error("Name a git repository, or --releases and two or more of them.");
const root = scratch();
const run = (program, args, cwd) =>
  execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
const git = (...args) => run("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", ...args], root);

function unpack(release) {
  if (existsSync(release)) return release;
  const dir = scratch();
  run("tar", ["xzf", run("npm", ["pack", "--silent", "--ignore-scripts", release], dir).trim()], dir);
  return join(dir, "package");
}

if (values.releases) {
  git("init");
  for (const release of positionals) {
    for (const name of readdirSync(root)) if (name !== ".git") rmSync(join(root, name), { recursive: true });
    cpSync(join(unpack(release), values.folder), root, {
      recursive: true,
      filter: (path) => !path.endsWith("__pycache__"),
    });
    git("add", "--all");
    git("commit", "--allow-empty", "--message", release);
  }
} else git("clone", resolve(positionals[0]), ".");

/** Checks a commit out, and gives each file's hash and each item's shape. Overloads count as one item. */
const parsed = new Map();
function visit(commit) {
  git("checkout", "--force", commit);
  const entries = git("ls-files", "--stage", "-z")
    .split("\0")
    .map((entry) => /^100\d+ (\w+) \d\t(.*)$/s.exec(entry));
  const hashes = new Map(entries.filter((entry) => entry && hasTruth(entry[2])).map(([, hash, file]) => [file, hash]));
  const unseen = [...hashes.keys()].filter((file) => !parsed.has(hashes.get(file)));
  const found = definitionsOf(root, unseen, { shapes: true });
  for (const file of unseen) parsed.set(hashes.get(file), found.get(file));
  const items = new Map();
  for (const [file, hash] of hashes) {
    for (const { path, shape } of parsed.get(hash) ?? []) {
      const target = `${file}::${path}`;
      items.set(target, { target, file, path, shape: (items.get(target)?.shape ?? "") + shape });
    }
  }
  return { hashes, items };
}

const FATES = [
  "edited",
  "removed",
  "untouched, in a changed file",
  "untouched, moved to another file",
  "untouched, in an unchanged file",
];
function fateOf({ target, file, path, shape }, before, after, arrivals) {
  if (after.hashes.has(file) && !parsed.get(after.hashes.get(file))) return undefined;
  const now = after.items.get(target);
  if (!now) return arrivals.has(`${path} ${shape}`) ? FATES[3] : FATES[1];
  if (now.shape !== shape) return FATES[0];
  return before.hashes.get(file) === after.hashes.get(file) ? FATES[4] : FATES[2];
}

const nav = openNavigator({ root, cacheDir: false });
const tally = new Map(FATES.map((fate) => [fate, { items: 0, checked: 0, flagged: 0, byFileHash: 0 }]));
const commits = git("rev-list", "--first-parent", `--max-count=${Number(values.commits) + 1}`, "HEAD")
  .trim()
  .split("\n")
  .reverse();
let refused = 0;
let latest = [];
for (const [index, commit] of commits.slice(1).entries()) {
  const after = visit(commit);
  const before = visit(commits[index]);
  const arrivals = new Set(
    [...after.items.values()]
      .filter(({ target }) => !before.items.has(target))
      .map(({ path, shape }) => `${path} ${shape}`),
  );
  const made = [];
  const taken = new Map();
  // Ordering by hash draws the same sample on every run.
  const shuffled = [...before.items.values()]
    .map((item) => ({ ...item, order: hashOf(index + item.target) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  for (const item of shuffled) {
    const fate = fateOf(item, before, after, arrivals);
    if (!fate) continue;
    tally.get(fate).items++;
    if (before.hashes.get(item.file) !== after.hashes.get(item.file)) tally.get(fate).byFileHash++;
    taken.set(fate, (taken.get(fate) ?? 0) + 1);
    if (taken.get(fate) > Number(values.sample) / (fate === FATES[4] ? 10 : 1)) continue;
    const anchor = await nav.anchor(item.target).catch((error) => void (values.misses && console.error(error.message)));
    if (anchor) made.push({ anchor, fate });
    else refused++;
  }
  git("checkout", "--force", commit);
  for (const each of made) {
    const { anchor, fate } = each;
    const { freshness } = await nav.checkAnchor(anchor);
    each.freshness = freshness;
    tally.get(fate).checked++;
    if (freshness !== "fresh") tally.get(fate).flagged++;
    if (values.misses && (freshness === "fresh") !== fate.startsWith("untouched"))
      console.error(`${index} ${fate}: ${anchor.target} is ${freshness}`);
  }
  latest = made;
}

const rows = [...tally]
  .filter(([, { checked }]) => checked > 0)
  .map(([fate, { items, checked, flagged, byFileHash }]) => ({
    fate,
    items,
    checked,
    "flagged %": (100 * flagged) / checked,
    "by file hash %": (100 * byFileHash) / items,
  }));
const untouched = rows.filter(({ fate }) => fate.startsWith("untouched"));
const sum = (of) => untouched.reduce((total, row) => total + of(row), 0);
const weighted = (column) => sum((row) => row[column] * row.items) / sum((row) => row.items);
rows.push({
  fate: "all untouched, weighted",
  items: sum((row) => row.items),
  checked: sum((row) => row.checked),
  "flagged %": weighted("flagged %"),
  "by file hash %": weighted("by file hash %"),
});
const history = values.releases ? `a history built from ${positionals.length} releases` : `${commits.length} commits`;
report(`Anchors over ${history}; ${refused} could not be made; the target is 99% of edited and 2% of untouched`, rows);

await sleep(100);
const timings = [];
for (const [label, wanted] of [
  ["in place", ({ fate }) => fate !== FATES[1] && fate !== FATES[3]],
  ["gone", ({ freshness }) => freshness === "gone"],
]) {
  const anchors = latest
    .filter(wanted)
    .slice(0, 10)
    .map(({ anchor }) => anchor);
  if (anchors.length > 0)
    timings.push({
      anchors: `${anchors.length} ${label}`,
      ...(await compare({ ms: () => Promise.all(anchors.map(nav.checkAnchor)) })),
    });
}
report("Warm checks; the target is 10 ms for ten", timings);
await nav.close();
