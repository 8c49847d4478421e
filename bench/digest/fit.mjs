// Fits the digest's line scorer and writes its trees into the library.
// Usage: node bench/digest/fit.mjs LOGCHUNKS_FOLDER
// The data is LogChunks (Brandt, Panichella, Zaidman and Beller, MSR 2020; CC BY 4.0), labelled by its authors.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boost } from "./boost.mjs";
import { readCases } from "./cases.mjs";
import { examplesOf } from "./examples.mjs";
import { SOURCE } from "./internals.mjs";

if (!process.argv[2]) throw new Error("Usage: node bench/digest/fit.mjs LOGCHUNKS_FOLDER");
const examples = examplesOf(readCases(process.argv[2]));
const trees = boost(examples, [...examples.labels.keys()]);
writeFileSync(join(SOURCE, "digest/scorer/trees.generated.json"), `${JSON.stringify(trees)}\n`);
console.log(`Fitted on ${examples.labels.length} lines with ${examples.columns.length} features.`);
