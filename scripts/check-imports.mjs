// Imports point one way: apps -> harness -> the libraries -> core.
import { globSources, violations } from "./import-rules.mjs";

const found = globSources().flatMap(violations);
for (const message of found) console.error(message);
console.log(found.length ? `${found.length} imports point the wrong way` : "Imports point one way.");
process.exit(found.length ? 1 : 0);
