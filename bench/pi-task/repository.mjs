// The task: the published source and tests of `qs`, with faults put in, and the true course of mending them.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../measure.mjs";

export const PACKAGE = "qs@6.13.0";
/** What its tests load, without its linters and release tools. */
const TEST_TOOLS = {
  "es-value-fixtures": "1.7.1",
  "for-each": "0.3.5",
  "has-override-mistake": "1.0.1",
  "has-property-descriptors": "1.0.2",
  "has-symbols": "1.1.0",
  "iconv-lite": "0.5.2",
  "mock-property": "1.1.2",
  "object-inspect": "1.14.0",
  "safer-buffer": "2.1.2",
  tape: "5.11.0",
};

/** `clue` is what the agent searches the source for. `attempt` is a first edit that does not help. */
const FAULTS = [
  { path: "lib/parse.js", clue: "arrayLimit", good: "index <= options.arrayLimit", bad: "index < options.arrayLimit" },
  { path: "lib/parse.js", clue: "ignoreQueryPrefix", good: "(/^\\?/, '')", bad: "(/^&/, '')", attempt: "(/^#/, '')" },
  { path: "lib/parse.js", clue: "duplicates", good: "duplicates === 'last'", bad: "duplicates === 'latest'" },
  { path: "lib/parse.js", clue: "fromCharCode", good: "(numberStr, 10)", bad: "(numberStr, 16)" },
  { path: "lib/utils.js", clue: "RFC1738", good: "c === 0x29", bad: "c === 0x2A", attempt: "c === 0x27" },
  { path: "lib/utils.js", clue: "0x10000", good: "0x3FF) << 10", bad: "0x3FF) << 11" },
];

function replaceIn(dir, path, from, to) {
  const parts = readFileSync(join(dir, path), "utf8").split(from);
  if (parts.length !== 2) throw new Error(`${path} has "${from}" ${parts.length - 1} times.`);
  writeFileSync(join(dir, path), parts.join(to));
}

/** What a run of the tests must tell an agent: the count, and the first failure with its values and its place. */
function evidenceIn(dir) {
  const { stdout } = spawnSync("npm", ["test"], { cwd: dir, encoding: "utf8" });
  const count = (/^# fail +\d+/m.exec(stdout) ?? /^# pass +\d+/m.exec(stdout))[0];
  const block = /^not ok (\d+ .*)\n([\s\S]*?)\n +stack:/m.exec(stdout);
  if (!block) return { count, details: [] };
  const values = [...block[2].matchAll(/^ +(?:expected|actual): (?:\|-\n)? *(.*)/gm)].map(([, value]) => value);
  const [place, path, line] = /(test\/[\w-]+\.js):(\d+)/.exec(block[2]);
  return { count, title: block[1], details: [...values, place], path, line: Number(line) };
}

/** Fetches the package. Gives its folder, `reset` to put the faults back, and each edit with the evidence after it. */
export function prepareRepository() {
  const parent = scratch();
  const dir = join(parent, "package");
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
  const git = (...args) => run(dir, "git", "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", ...args);
  run(parent, "tar", "xzf", run(parent, "npm", "pack", "--silent", PACKAGE));
  const manifest = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const scripts = { test: "tape 'test/**/*.js'" };
  writeFileSync(
    join(dir, "package.json"),
    JSON.stringify({ ...manifest, scripts, devDependencies: TEST_TOOLS }, null, 2),
  );
  run(dir, "npm", "install", "--ignore-scripts", "--silent");
  writeFileSync(join(dir, ".gitignore"), "node_modules\n");
  for (const { path, good, bad } of FAULTS) replaceIn(dir, path, good, bad);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message=Start");

  // The agent takes the first failure each time, so the order of the faults is found by trying.
  const first = evidenceIn(dir);
  const rounds = [];
  for (let [left, before] = [FAULTS, first]; left.length > 0; before = rounds.at(-1).after) {
    const fault = left.find(({ path, good, bad }) => {
      replaceIn(dir, path, bad, good);
      const helps = evidenceIn(dir).title !== before.title;
      replaceIn(dir, path, good, bad);
      return helps;
    });
    if (!fault) throw new Error(`No single edit mends "${before.title}".`);
    left = left.filter((other) => other !== fault);
    const line = readFileSync(join(dir, fault.path), "utf8").split(fault.bad)[0].split("\n").length;
    let from = fault.bad;
    for (const to of [fault.attempt ?? [], fault.good].flat()) {
      replaceIn(dir, fault.path, from, to);
      rounds.push({ ...fault, line, from, to, before, after: evidenceIn(dir) });
      from = to;
    }
  }
  if (rounds.at(-1).after.title) throw new Error(`${PACKAGE}'s own tests fail here.`);
  return { dir, first, rounds, reset: () => git("checkout", "--quiet", ".") };
}
