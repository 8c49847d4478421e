#!/usr/bin/env node
// CommonJS, because starting Node's module loader would take longer than all the rest of a short `run`.
if (process.argv[2] === "run") require("./run.cjs");
else import("./waymark.js");
