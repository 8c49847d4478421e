// Which files a conversation made itself. Deleting those is no loss to anyone else.
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { hashOf } from "@x/core/internal";
import type { Review } from "@x/policy";
import { type Agent, perAgent } from "../../conversation/agent.ts";

type Maker = Pick<Agent, "libraries" | "state">;

const PATHS_KEPT = 300;
const SPANS_KEPT = 1000;

/** A file that was born while one of the agent's commands ran is that command's, unless it only replaced another's. */
const commandsOf = perAgent(() => ({
  started: new Map<string, number>(),
  spans: [] as Array<{ from: number; to: number }>,
  foreign: new Set<string>(),
}));

/** The same for a path whether or not it exists yet, and whatever links lead to it. */
function keyOf(path: string): string {
  const real = (at: string): string =>
    existsSync(at) || dirname(at) === at ? realpathSync.native(at) : join(real(dirname(at)), basename(at));
  return hashOf(real(path), 12);
}

/** Whether this conversation made the file at an absolute path. */
export function isMade(agent: Maker, path: string): boolean {
  const key = keyOf(path);
  if (agent.state.read().made?.includes(key)) return true;
  const { spans, foreign } = commandsOf(agent);
  const born = lstatSync(path, { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return !foreign.has(key) && spans.some(({ from, to }) => born >= from && born <= to);
}

/** Notes the files that a write is about to create. */
export function beforeWrite(agent: Maker, paths: readonly string[]): void {
  const absolute = paths.map((path) => resolve(agent.libraries.workspace.cwd, path));
  agent.state.add("made", absolute.filter((path) => !existsSync(path)).map(keyOf), PATHS_KEPT);
}

/** Notes the files that a command is about to create, and when it starts. */
export async function beforeCommand(agent: Maker, command: string, cwd: string, review: Review): Promise<void> {
  const { filesNamed } = await import("@x/policy");
  const { writes, other } = filesNamed(command, cwd);
  const { started, foreign } = commandsOf(agent);
  // `sed -i` and its like make a new file in place of the old one.
  for (const path of [...writes, ...other]) if (existsSync(path) && !isMade(agent, path)) foreign.add(keyOf(path));
  beforeWrite(agent, writes);
  // So does git, with files that a line need not name.
  const usesGit = review.commands.some(({ program, effect }) => program === "git" && effect !== "read-only");
  if (!usesGit) started.set(command, Date.now() + 1);
}

/** Notes that a command has ended. */
export function afterCommand(agent: Pick<Agent, "state">, command: string): void {
  const { started, spans } = commandsOf(agent);
  const from = started.get(command);
  started.delete(command);
  if (from !== undefined && spans.push({ from, to: Date.now() + 1 }) > SPANS_KEPT) spans.shift();
}
