import { resolve } from "node:path";
import { among, parseCommand, parseOptions, pathFrom } from "@x/core/shell";
import { isKnown } from "../review/programs/index.ts";

/** The absolute paths that a command line plainly `writes`, and all its `other` words that could be paths. */
export function filesNamed(command: string, cwd: string): { writes: string[]; other: string[] } {
  const named = { writes: [] as string[], other: [] as string[] };
  for (const { program, words, redirects, folder, elsewhere } of parseCommand(command, { isKnown }).calls) {
    if (elsewhere) continue;
    const { operands } = parseOptions(words.slice(1));
    const made = among(program, "touch mkdir tee") ? operands : program === "cp" ? operands.slice(-1) : [];
    const written = [...made, ...redirects.filter(({ mode }) => mode !== "read").map(({ target }) => target)];
    for (const arg of new Set([...written, ...operands])) {
      const path = pathFrom(folder, arg);
      if (path && path.length < 1000) named[written.includes(arg) ? "writes" : "other"].push(resolve(cwd, path));
    }
  }
  return named;
}
