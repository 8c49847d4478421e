// What the extension adds to real Pi: at its start, to the first prompt, and to each tool call.
// Usage: node bench/pi.mjs [RUNS]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createHarness } from "../dist/bin/harness.js";
import { hosts } from "./hosts.mjs";
import { median, report, scratch } from "./measure.mjs";

const RUNS = Number(process.argv[2] ?? 15);
const CALLS = 8;
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const program = await hosts.findPi();
if (!program) process.exit(1);

const [cwd, home, empty] = [scratch(), scratch(), join(scratch(), "empty.ts")];
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
writeFileSync(empty, "export default () => {};\n");
writeFileSync(
  join(cwd, "a.js"),
  lines(40, (at) => `export const value${at} = ${at};`),
);
writeFileSync(
  join(cwd, "build.log"),
  lines(600, (at) => (at === 200 ? "error: no such module" : `compiling module ${at}`)),
);
writeFileSync(join(cwd, "build.sh"), 'cat build.log; exit "$1"\n');
execFileSync("git", ["init", "--quiet"], { cwd });

// A store in use, since an empty one has nothing to read at each turn.
const harness = createHarness({ cwd, home });
const memory = await harness.libraries.memory();
for (let at = 0; at < 200; at++) {
  const claim = `Service s${at} keeps table t${at * 7} in region r${at * 13} for team u${at * 31}.`;
  memory.propose({ claim, kind: "knowledge" }, { channel: at % 20 ? "person" : "agent" });
}
await harness.close();

const bash = (command) => ({ name: "bash", args: { command } });
const STEPS = {
  read: () => ({ name: "read", args: { path: "a.js" } }),
  "short command": (at) => bash(`echo ${at}`),
  "failing command, 600 lines": (at) => bash(`sh build.sh ${at + 1}`),
};
const hostWith = (packages) =>
  hosts.setUpPi(program, { cwd, env: { WAYMARK_HOME: home }, settings: { packages }, countTokens: () => 1000 });
const sides = { alone: await hostWith([]), empty: await hostWith([empty]), waymark: await hostWith([ROOT]) };

/** One Pi process. A call's time runs from the model's reply to its next request, so it holds every hook of the turn. */
async function session({ rpc, model }) {
  const times = {};
  let mark = performance.now();
  const lap = (name) => {
    times[name] = [...(times[name] ?? []), performance.now() - mark];
    mark = performance.now();
  };
  const pi = rpc();
  await pi.send("get_state");
  lap("start");
  let running = "first prompt";
  for (const [name, step] of [...Object.entries(STEPS), ["end", () => "Done."]]) {
    for (let at = 0; at < (name === "end" ? 1 : CALLS); at++) {
      model.script(() => {
        lap(running);
        running = at === 0 ? `first ${name}` : name;
        return step(at);
      });
    }
  }
  await pi.prompt("Which table does service s12 keep?");
  if (pi.errors() || (await pi.close()) !== 0) throw new Error(`Pi failed: ${pi.errors()}`);
  return times;
}

const samples = { alone: [], empty: [], waymark: [] };
try {
  // The first round fills Node's and Pi's compile caches. Sides take turns, so a change in load falls on all alike.
  for (let round = -1; round < RUNS; round++) {
    for (const [name, side] of Object.entries(sides)) {
      const times = await session(side);
      if (round >= 0) samples[name].push(times);
    }
  }
  if (!/FAIL[\s\S]*no such module/.test(sides.waymark.model.requests.at(-1).latest))
    throw new Error("The extension made no digest, so it was not what was timed.");
} finally {
  await Promise.all(Object.values(sides).map((side) => side.close()));
}

const rows = [
  ["start", 150],
  ["first prompt"],
  ...Object.keys(STEPS).flatMap((name) => [[`first ${name}`], [name, 10]]),
];
const { version } = JSON.parse(readFileSync(join(program.cli, "../../../package.json"), "utf8"));
report(
  `Pi ${version} on Node ${execFileSync(program.node, ["-v"]).toString().trim()}, 200 records, medians of ${RUNS} processes`,
  rows.map(([what, target]) => {
    const ms = (side) => median(samples[side].flatMap((times) => times[what]));
    return {
      what,
      "Pi alone, ms": ms("alone"),
      "an empty extension adds": ms("empty") - ms("alone"),
      "Waymark adds": ms("waymark") - ms("alone"),
      target,
    };
  }),
);
