import { join } from "node:path";
import { isUtf16, type Line, linesOf, parseLine } from "../log/lines.ts";
import { fileLogStorage } from "../log/storage.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { filesIn, storeOf, UNKNOWN } from "./stores.ts";

const damagedLines = (bytes: Buffer): Line[] =>
  isUtf16(bytes) ? [] : linesOf(bytes).filter(({ text }) => !parseLine(text));

function setAside(file: string): number {
  const log = fileLogStorage(file);
  if (damagedLines(log.read()).length === 0) return 0;
  // A line that is being written looks torn too. Our append comes after that write, so ended lines are then final.
  log.append("\n");
  const bytes = log.read();
  const lines = damagedLines(bytes).filter(({ end }) => end < bytes.length);
  if (lines.length === 0) return 0;
  fileLogStorage(`${file}.damaged`).append(lines.map(({ text }) => `${text}\n`).join(""));
  log.blank(lines.map(({ start, end }) => [start, end]));
  return lines.length;
}

/** Moves the lines that are not JSON from each lasting log to `LOG.damaged` beside it, and counts them. */
export function setAsideDamagedLines(workspace: Workspace): number {
  const { home } = workspace;
  const own = workspace.identified
    ? filesIn(workspace.stateDir).map((path) => ({ dir: workspace.stateDir, path }))
    : [];
  const global = filesIn(home, "memory").map((path) => ({ dir: home, path }));
  let count = 0;
  for (const { dir, path } of [...own, ...global]) {
    const store = storeOf(path, "state");
    if (path.endsWith(".jsonl") && store.backup && store !== UNKNOWN) count += setAside(join(dir, path));
  }
  return count;
}
