#!/usr/bin/env node
// Built as CommonJS, because starting Node's module loader would take longer than all the rest of a short `run`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isTurnedOff, resolveHome } from "@x/core/internal";
import { startCompiled } from "@x/core/start";

const [command = "", action = ""] = process.argv.slice(2);
const isAlone = command === "run" || command === "nav";
const home = resolveHome();
startCompiled({
  file: join(__dirname, isAlone ? `${command}.cjs` : "command.cjs"),
  // Only these two keep their compiled code, since a preview or a replay must leave the home as it is.
  cacheDir: isAlone && existsSync(home) && !isTurnedOff(process.env) ? join(home, "cache", "code") : undefined,
  use: command === "nav" && /^[a-z-]{1,20}$/.test(action) ? action : "any",
  require,
});
