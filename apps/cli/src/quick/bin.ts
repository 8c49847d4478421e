#!/usr/bin/env node
// Agents call `run` and `nav` so often that each is built apart, with only the code that it needs.
const command: string | undefined = process.argv[2];
require(command === "run" || command === "nav" ? `./${command}.cjs` : "./command.cjs");
