// node bench/nav-speed.mjs [warm] [cold] [symbols] [map] [find] [large] [--baseline COMMAND] [--corpus FOLDER]…
// Speed and memory, each beside its baseline. Needs python3 and universal-ctags.
// The corpus is the first 5,000 Python files of the given folders, by default Python's own library. If there are
// fewer, they are repeated, and the table says so.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openNavigator } from "@x/nav";
import { BIN, compare, median, node, nodeWithPeak, report, scratch } from "./measure.mjs";
import { pythonLibrary } from "./nav-truth.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { corpus: { type: "string", multiple: true }, baseline: { type: "string" } },
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const local = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const home = scratch();
const env = { ...process.env, WAYMARK_HOME: home };
const forget = () => rmSync(join(home, "cache"), { recursive: true, force: true });
const nav = (cwd, ...args) => node([BIN, "nav", ...args], { cwd, env }).stdout;
const ctags = (cwd, ...args) => execFileSync("ctags", args, { cwd, stdio: "ignore" });
const linesOf = (file) => readFileSync(file, "utf8").split("\n").length;
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((file) => join(folder, file))
    .filter((file) => file.endsWith(ending) && statSync(file).isFile());
const nearest2000 = (files) =>
  files.map((file) => [Math.abs(linesOf(file) - 2000), file]).sort((a, b) => a[0] - b[0])[0][1];

const samples = scratch();
const library = pythonLibrary();
cpSync(
  nearest2000(
    readdirSync(library)
      .filter((file) => file.endsWith(".py"))
      .map((file) => join(library, file)),
  ),
  join(samples, "real.py"),
);
cpSync(
  nearest2000(filesIn(local("packages/core/node_modules/zod/src"), ".ts").filter((file) => !file.includes("tests"))),
  join(samples, "real.ts"),
);
await sleep(100);

if (wanted("warm")) {
  const navigator = openNavigator({ root: samples, cacheDir: false });
  const rows = [];
  for (const file of ["real.py", "real.ts"]) {
    const { items } = await navigator.outline(file);
    const target = `${file}::${items.findLast(({ kind, depth }) => kind === "function" && depth === 0).path}`;
    const jobs = {
      "outline ms": () => navigator.outline(file),
      "show ms": () => navigator.show(target),
      "ctags ms": () => ctags(samples, "-f", "-", file),
    };
    rows.push({ file, lines: linesOf(join(samples, file)), ...(await compare(jobs, { runs: 51 })) });
  }
  await navigator.close();
  report("Warm calls; the target is under 2 ms and ahead of ctags", rows);
}

if (wanted("cold")) {
  // The other languages have no real code at hand, so the test samples are repeated to 2,000 lines.
  const fixtures = local("packages/nav/test/fixtures/languages");
  for (const file of readdirSync(fixtures)) {
    const text = readFileSync(join(fixtures, file), "utf8");
    writeFileSync(
      join(samples, file),
      text + text.replace(/^(<\?php|package .*|import .*|using .*)\n/gm, "").repeat(2000 / text.split("\n").length),
    );
  }
  const rows = [];
  for (const file of readdirSync(samples).sort().reverse()) {
    const cold = () => [forget(), nav(samples, "outline", file)];
    const times = await compare(
      { bare: () => node(["-e", "0"]), cold },
      { runs: file.startsWith("real") ? 15 : 5, warmUp: 1 },
    );
    forget();
    const { peakMb } = nodeWithPeak([BIN, "nav", "outline", file], { cwd: samples, env });
    rows.push({
      file,
      lines: linesOf(join(samples, file)),
      ms: times.cold,
      "node -e 0": times.bare,
      ratio: times.cold / times.bare,
      "peak MB": peakMb,
    });
  }
  report("Outline in a new process with no cache; the target is 4 times and 150 MB", rows);
}

const corpus = (values.corpus ?? [library]).flatMap((folder) =>
  filesIn(folder, ".py").map((file) => ({ folder, file })),
);
function tree(count, pick) {
  const dir = scratch();
  const folders = values.corpus ?? [library];
  for (let index = 0; index < count; index++) {
    const at = pick(index);
    const { folder, file } = corpus[at % corpus.length];
    const copy = Math.floor(at / corpus.length) * folders.length + folders.indexOf(folder);
    cpSync(file, join(dir, `part${copy}`, file.slice(folder.length)));
  }
  return dir;
}
const distinct = `${Math.min(5000, corpus.length)} distinct`;
const large = (wanted("symbols") || wanted("map") || wanted("find")) && tree(5000, (index) => index);

if (wanted("symbols")) {
  const names = ["ArgumentParser", "urlparse", "get_logger", "parse", "__init__", "ArgumentPraser"];
  const jobs = Object.fromEntries(names.map((name) => [name, () => [forget(), nav(large, "symbols", name)]]));
  const times = await compare(
    { ...jobs, ctags: () => ctags(large, "-R", "-f", join(home, "tags")) },
    { runs: 3, warmUp: 0 },
  );
  report(
    `symbols over 5,000 files (${distinct}) with no cache; the target is half of ctags -R`,
    names.map((name) => ({ name, ms: times[name], "ctags ms": times.ctags, ratio: times[name] / times.ctags })),
  );
}

if (wanted("map")) {
  const rows = [];
  for (const [files, dir] of [
    [500, tree(500, (index) => index * 10)],
    [5000, large],
  ]) {
    const timed = () => {
      const start = performance.now();
      // A call that runs out of time says so, and the next goes on. All of them count.
      while (nav(dir, "map").includes("not read yet"));
      return performance.now() - start;
    };
    const paths = filesIn(dir, ".py");
    forget();
    await sleep(100);
    const first = timed();
    const again = median(
      [1, 2, 3].map((edit) => {
        appendFileSync(paths[edit * 7], `\ndef added_${edit}(): pass\n`);
        return timed();
      }),
    );
    const megabytes = paths.reduce((sum, file) => sum + statSync(file).size, 0) / 2 ** 20;
    rows.push({
      files,
      MB: megabytes,
      "first ms": first,
      "after an edit ms": again,
      ratio: again / first,
      "first ms per MB": first / megabytes,
    });
  }
  report(`map (${distinct}); the target is a fifth after one edit, and linear growth`, rows);
}

const QUESTION = "ArgumentParser drops the default value of a subcommand when parse_known_args is called twice";

if (wanted("find")) {
  const first = (bin, ...args) => {
    forget();
    return nodeWithPeak([bin, "nav", ...args], { cwd: large, env }).ms;
  };
  const row = {
    "first map of the baseline ms": values.baseline && first(values.baseline, "map"),
    "first find ms": first(BIN, "find", QUESTION),
  };
  const navigator = openNavigator({ root: large, env });
  const cold = await compare(
    { "cold ms": () => nav(large, "find", QUESTION), "node -e 0": () => node(["-e", "0"]) },
    { runs: 7 },
  );
  const warm = await compare({ "warm ms": () => navigator.find(QUESTION) });
  await navigator.close();
  report(`find over 5,000 files (${distinct}); the targets are 50 ms warm and 600 ms cold`, [
    { ...row, ...cold, ...warm },
  ]);
}

// It takes minutes, so it runs only when it is named.
if (positionals.includes("large")) {
  const cwd = tree(50_000, (index) => index);
  const runs = [];
  do runs.push(nodeWithPeak([BIN, "nav", "find", QUESTION], { cwd, env }));
  while (runs.at(-1).stdout.includes("not indexed yet"));
  const ms = runs.reduce((sum, run) => sum + run.ms, 0);
  const peak = Math.max(...runs.map((run) => run.peakMb));
  report("The first index of 50,000 files; the target is 400 MB", [{ calls: runs.length, ms, "peak MB": peak }]);
}
