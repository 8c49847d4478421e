#!/usr/bin/env node
// CommonJS, because starting Node's module loader would take longer than all the rest of a short `run`.
if (["run", "nav"].includes(process.argv[2])) require(`./${process.argv[2]}.cjs`);
else import("./waymark.js");
