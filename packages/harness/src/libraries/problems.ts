import { describeProblems, type LogProblem } from "@x/core";
import type { WiredLibraries } from "./libraries.ts";

/** Names a store's skipped lines to someone at a shell. A host would repeat that at every event, so there `doctor` does. */
export function reportProblems(libraries: WiredLibraries, store: { problems(): readonly LogProblem[] }): void {
  const problems = libraries.reader === "command" ? store.problems() : [];
  if (problems.length > 0) libraries.notify(describeProblems(problems));
}
