// `waymark run` alone. It precedes every wrapped command, so it is built apart, to start as fast as Node can.
import run from "./commands/output/run.ts";
import { main } from "./framework/main.ts";

void main({ summary: "", example: "", commands: { run } }, process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
