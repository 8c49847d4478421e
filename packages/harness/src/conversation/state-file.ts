// State for a host whose events may each get a process. Such processes run side by side, and one that rewrote a file
// would undo the others' changes. So changes are appended, and their order in the file decides who was first.
import { appendFileSync, existsSync, statSync } from "node:fs";
import { errorCode, makePrivateDir, readIfPresent, stateFile, sweepStateFiles } from "@x/core/internal";
import { applyChange, type ConversationState, type StateBackend, type StateChange } from "./state.ts";

/** `by` lets the writer find its own line again. */
type Line = StateChange & { v: 1; by: string };

function parseLine(text: string): Line[] {
  try {
    const line = JSON.parse(text) as Line;
    return line.v === 1 && ("set" in line || Array.isArray(line.items)) ? [line] : [];
  } catch {
    // An empty line, or one torn by a writer that was killed.
    return [];
  }
}

function readLines(file: string): Line[] {
  try {
    return (readIfPresent(file) ?? "").split("\n").filter(Boolean).flatMap(parseLine);
  } catch (error) {
    // Nothing can have been stored below a home that is not a folder.
    if (errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** The state of conversation `id`, in `dir`. */
export function fileBackend(dir: string, id: string): StateBackend {
  const file = stateFile(dir, id, "jsonl");

  /** The state after every line, or after the one written `by` someone, with what that line added. */
  function fold(by?: string): ReturnType<typeof applyChange> {
    let folded: ReturnType<typeof applyChange> = { state: {}, added: [] };
    for (const line of readLines(file)) {
      folded = applyChange(folded.state, line);
      if (line.by === by) break;
    }
    return folded;
  }

  let last: { stamp: string; state: ConversationState } | undefined;

  return {
    read() {
      const stats = existsSync(file) ? statSync(file, { bigint: true, throwIfNoEntry: false }) : undefined;
      const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
      if (last?.stamp !== stamp) last = { stamp, state: fold().state };
      return last.state;
    },
    apply(change) {
      const line: Line = { v: 1, by: Math.random().toString(36).slice(2), ...change };
      const isNew = !statSync(file, { throwIfNoEntry: false });
      if (isNew) makePrivateDir(dir);
      appendFileSync(file, `\n${JSON.stringify(line)}`, { mode: 0o600 });
      if (isNew) sweepStateFiles(dir);
      return "add" in change ? fold(line.by).added : [];
    },
  };
}
