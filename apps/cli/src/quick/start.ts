import type { Group } from "../framework/command.ts";
import { main } from "../framework/main.ts";

/** Runs a command that agents call so often that it is built apart, to start as fast as Node can. */
export function startAlone(commands: Group["commands"]): void {
  void main({ summary: "", example: "", commands }, process.argv.slice(2)).then((code) => {
    process.exitCode = code;
  });
}
