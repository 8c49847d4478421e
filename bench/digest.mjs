// How many labelled failure lines the 4 KB answer holds, beside the cuts that hosts make.
// Usage: node bench/digest.mjs LOGS_FOLDER [CONVERSATIONS_FOLDER]   (the first with logchunks/ and cidiff/ inside)
import { join } from "node:path";
import { boost } from "./digest/boost.mjs";
import { readCases, share } from "./digest/cases.mjs";
import { readCommandCases } from "./digest/commands.mjs";
import { examplesOf } from "./digest/examples.mjs";
import { openCaptures, trees } from "./digest/internals.mjs";
import { report, scratch } from "./measure.mjs";

const FOLDS = 5;
if (!process.argv[2]) throw new Error("Usage: node bench/digest.mjs LOGS_FOLDER");
const [logchunks, cidiff] = ["logchunks", "cidiff"].map((name) => readCases(join(process.argv[2], name)));
const store = openCaptures({ cwd: scratch(), home: scratch() });

const METHODS = {
  "Waymark, 4 KB": async ({ path, read }) => {
    const answer = path
      ? store.run({ command: ["sh", "-c", 'gzip -dc "$0"; exit 1', path] })
      : store.ingest({ command: "./check", output: read(), exitCode: 1 });
    return (await answer).text;
  },
  "Last 4 KB": ({ read }) => read().subarray(-4096).toString(),
  "Codex: head and tail, 40 KB": ({ read }) => {
    const bytes = read();
    return (
      bytes.length <= 40_000 ? bytes : Buffer.concat([bytes.subarray(0, 20_000), bytes.subarray(-20_000)])
    ).toString();
  },
  "Pi: last 2,000 lines or 50 KB": ({ read }) =>
    read().subarray(-51_200).toString().split("\n").slice(-2000).join("\n"),
};
const rows = Object.keys(METHODS).map((method) => ({
  method,
  "LogChunks %": 0,
  "CiDiff %": 0,
  "single commands %": 0,
  "largest answer, bytes": 0,
}));

async function score(cases, column, total) {
  for (const entry of cases) {
    for (const row of rows) {
      const answer = await METHODS[row.method](entry);
      row[column] += (100 * share(answer, entry.needles)) / total;
      row["largest answer, bytes"] = Math.max(row["largest answer, bytes"], Buffer.byteLength(answer));
    }
  }
}

// The shipped trees never saw CiDiff. Each LogChunks repository is scored by trees fitted without it.
await score(cidiff, "CiDiff %", cidiff.length);
const commands = process.argv[3] ? readCommandCases(process.argv[3]) : [];
await score(commands, "single commands %", commands.length);
const examples = examplesOf(logchunks);
const groups = [...new Set(logchunks.map(({ group }) => group))].sort();
for (let fold = 0; fold < FOLDS; fold++) {
  const isHeldOut = (group) => groups.indexOf(group) % FOLDS === fold;
  Object.assign(
    trees,
    boost(
      examples,
      [...examples.labels.keys()].filter((row) => !isHeldOut(examples.groups[row])),
    ),
  );
  await score(
    logchunks.filter(({ group }) => isHeldOut(group)),
    "LogChunks %",
    logchunks.length,
  );
}
report(`Labelled failure lines in the answer, ${FOLDS}-fold by repository; ${commands.length} single commands`, rows);
