// Replays real conversations with the project's own measure, beside the reference's if its path is given.
//   node bench/replay.mjs FOLDER_OF_CONVERSATIONS [REFERENCE_REPLAY.mjs]
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CACHES, replay } from "@x/harness/replay";

const [folder, reference] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of conversations.");
const paths = readdirSync(folder).flatMap((name) => (name.endsWith(".gz") ? join(folder, name) : []));
const COLUMNS = ["cost", "input", "peak", "median", "worstTenth", "followUps", "edits", "stops"];
const RUNS = [
  ["current prices", { cache: CACHES.current, editsHistory: true }, []],
  ["older prices", { cache: CACHES.older, editsHistory: true }, ["--cache", "older"]],
  ["fixed history", { cache: CACHES.current, editsHistory: false }, ["--fixed-history"]],
];
const rounded = (row) => Object.fromEntries(COLUMNS.map((column) => [column, Number(row[column].toFixed(3))]));

const table = {};
let largestGap = 0;
for (const [name, options, flags] of RUNS) {
  const { all } = await replay({ paths, ...options });
  table[name] = { ...rounded(all), dearer: `${all.dearer} of ${all.conversations}` };
  if (!reference) continue;
  const theirs = JSON.parse(execFileSync(process.execPath, [reference, "--json", ...flags, ...paths])).all;
  table[`${name}, reference`] = rounded(theirs);
  largestGap = Math.max(largestGap, ...COLUMNS.map((column) => Math.abs(all[column] - theirs[column])));
}
const { hosts } = await replay({ paths, cache: CACHES.current });
for (const each of hosts.filter(({ editsHistory }) => !editsHistory)) {
  table[`${each.host}, as Waymark runs there`] = {
    ...rounded(each),
    dearer: `${each.dearer} of ${each.conversations}`,
  };
}
console.table(table);
if (reference)
  console.log(`The largest gap between the two measures is ${largestGap.toFixed(4)}; it must be under 0.01.`);
process.exitCode = largestGap < 0.01 ? 0 : 1;
