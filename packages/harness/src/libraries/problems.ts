import { join } from "node:path";
import { describeProblems, fileState, type LogProblem } from "@x/core/internal";
import { tellOfCopy } from "../features/upkeep/copy.ts";
import type { WiredLibraries } from "./libraries.ts";

/** The problems that the person has not been told of, which are now noted as told. */
function unreported(libraries: WiredLibraries, problems: readonly LogProblem[]): LogProblem[] {
  const news: LogProblem[] = [];
  for (const file of new Set(problems.map((problem) => problem.file))) {
    const own = problems.filter((problem) => problem.file === file);
    const told = fileState<string[]>(join(libraries.workspace.home, "cache", "problems"), file);
    const keyOf = ({ line, reason }: LogProblem): string => `${line} ${reason}`;
    const known = new Set(told.read());
    const fresh = own.filter((problem) => !known.has(keyOf(problem)));
    news.push(...fresh);
    try {
      if (fresh.length > 0) told.write(own.map(keyOf));
    } catch {
      // In a home that cannot be written, they are told again.
    }
  }
  return news;
}

/**
 * Tells someone at a shell what keeps entries of a store from them: lines that were skipped, each once, or that this
 * is an undecided copy. A host would repeat that at every event, so there `doctor` does.
 */
export function reportProblems(libraries: WiredLibraries, store: { problems(): readonly LogProblem[] }): void {
  if (libraries.reader !== "command") return;
  tellOfCopy(libraries);
  const problems = unreported(libraries, store.problems());
  if (problems.length > 0) libraries.notify(`${describeProblems(problems)}\n\`waymark doctor\` says what to do.`);
}
