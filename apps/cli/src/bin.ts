import { commands } from "./commands/index.ts";
import { main } from "./framework/main.ts";

void main(commands, process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
