// What is kept and lost when real folders of decision records are imported.
// Usage: node bench/decisions-import.mjs [--baseline CHECKOUT] [--errors] FOLDER…
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as current from "@x/decisions";
import { report } from "./measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { baseline: { type: "string" }, errors: { type: "boolean" } },
});
const baseline =
  values.baseline && (await import(pathToFileURL(join(values.baseline, "packages/decisions/dist/index.js"))));

const isRecord = (file) => /\d{3}.*\.md$/.test(basename(file)) && !/template/i.test(file);
const NAMES_OPTIONS = /^#+ .*\b(?:alternatives?|options)\b/im;

async function measure({ openDecisions }, files) {
  const store = openDecisions();
  const plan = await store.planImport({ paths: [...new Set(files.map(dirname))] });
  const outcomes = store.import(plan.decisions);
  const stored = new Map(store.list().items.map((decision) => [basename(decision.source.ref), decision]));
  const decisions = files.map((file) => ({ file, decision: stored.get(basename(file)) }));
  const weighed = decisions.filter(({ file }) => NAMES_OPTIONS.test(readFileSync(file, "utf8")));
  const refusals = outcomes.flatMap(({ importKey, reason }) => (reason ? `${importKey}: ${reason}` : []));
  return {
    notes: [...plan.problems, ...refusals],
    counts: {
      records: files.length,
      imported: decisions.filter(({ decision }) => decision).length,
      "not in force": decisions.filter(({ decision }) => decision && decision.status !== "current").length,
      "with a heading on options": weighed.length,
      "of those, with a second choice": weighed.filter(({ decision }) => decision?.choices.length > 1).length,
      "cut short": plan.problems.filter((problem) => problem.includes("left out")).length,
    },
  };
}

const rows = [];
const totals = {};
for (const folder of positionals) {
  const files = readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter(isRecord);
  for (const [build, code] of Object.entries({ ...(baseline && { baseline }), current })) {
    const { counts, notes } = await measure(code, files);
    if (values.errors && code === current) for (const note of notes) console.log(note);
    rows.push({ project: basename(folder), build, ...counts });
    totals[build] ??= { project: "all", build };
    for (const [name, count] of Object.entries(counts)) totals[build][name] = (totals[build][name] ?? 0) + count;
  }
}
report("Decision records", [...rows, ...Object.values(totals)]);
