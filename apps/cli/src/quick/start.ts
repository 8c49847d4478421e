import type { Group } from "../framework/command.ts";
import { main } from "../framework/main.ts";

/** Runs the command that this process's arguments name. A CommonJS bundle cannot await it at the top level. */
export function start(root: Group): void {
  void main(root, process.argv.slice(2)).then((code) => {
    process.exitCode = code;
  });
}

/** Runs a command that agents call so often that it is built apart, to start as fast as Node can. */
export function startAlone(commands: Group["commands"]): void {
  start({ summary: "", example: "", commands });
}
