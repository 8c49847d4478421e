// Which files a conversation made, and which only it has changed. Deleting or undoing those is no loss to anyone else.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { hashOf, readGit, realPathOf } from "@x/core/internal";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import type { InspectedCall } from "./inspect.ts";

type Owner = Pick<Agent, "state">;

const PATHS_KEPT = 300;
const MAX_HASHED_BYTES = 4 << 20;
const UNFINISHED = "unfinished";

/** For each command that is running, the paths on its line at which nothing was when it started. */
const vacantPathsOf = perAgent(() => new Map<string, string[]>());

/** The same for a path whether or not it exists yet, and whatever links lead to it. */
const keyOf = (path: string): string => hashOf(realPathOf(path), 12);

function statsOf(path: string): Stats | undefined {
  return existsSync(path) ? lstatSync(path) : undefined;
}

/** Whether the conversation made this file: by naming it, or inside a folder that the same command made. */
export function isMade({ state }: Owner, path: string): boolean {
  const { made = [], madeFolders = [] } = state.read();
  if (made.includes(keyOf(path))) return true;
  const changedAt = statsOf(path)?.ctimeMs ?? Number.POSITIVE_INFINITY;
  for (let folder = dirname(path); madeFolders.length > 0 && folder !== dirname(folder); folder = dirname(folder)) {
    const key = keyOf(folder);
    if (madeFolders.some(([each, finishedAt]) => each === key && changedAt <= finishedAt)) return true;
  }
  return false;
}

/** The name that git gives to a file's content, found without starting git. */
function blobOf(path: string): string {
  const content = readFileSync(path);
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** What the file held before the conversation's run of edits, if nobody else has changed it since. */
function baseOf({ state }: Owner, path: string, now: string): string | undefined {
  const key = keyOf(path);
  const [, base, left] = state.read().edits?.findLast(([each]) => each === key) ?? [];
  return left === now ? base : undefined;
}

function isHashable(path: string): boolean {
  const stats = statsOf(path);
  return stats?.isFile() === true && stats.size <= MAX_HASHED_BYTES;
}

/** Whether the file was as last committed when the conversation began to edit it, and only it has done so since. */
export function isOwnEdit(agent: Owner, path: string): boolean {
  const base = isHashable(path) ? baseOf(agent, path, blobOf(path)) : undefined;
  return base !== undefined && base === readGit(dirname(path), ["rev-parse", `HEAD:./${basename(path)}`])?.trim();
}

const changedBy = ({ touches }: InspectedCall): string[] =>
  touches.filter(({ how, isGuess }) => !isGuess && (how === "edits" || how === "replaces")).map(({ path }) => path);

/** A file that is moved is still its owner's, wherever it lands. */
function movesAnothersFile(agent: Owner, { shell, touches }: InspectedCall): boolean {
  return touches.some(({ how, index, path }) => {
    const words = shell?.line.calls[index]?.call.words.map(({ value }) => value) ?? [];
    const isMove = words.slice(0, 4).some((word) => /(?:^|\/)(?:mv|rename)$/.test(word));
    return isMove && how !== "replaces" && existsSync(path) && !isMade(agent, path);
  });
}

/** Notes the files that a call is about to create or edit. */
export async function beforeChanges(agent: Owner, inspected: InspectedCall): Promise<void> {
  const { call, shell, cwd } = inspected;
  const changed = changedBy(inspected);
  if (movesAnothersFile(agent, inspected)) {
    const replaced = changed.map(keyOf);
    return agent.state.set({ made: agent.state.read().made?.filter((key) => !replaced.includes(key)) });
  }
  const created = changed.filter((path) => !existsSync(path));
  agent.state.add("made", created.map(keyOf), PATHS_KEPT);
  const edits = changed.filter(isHashable).map((path): [string, string, string] => {
    const now = blobOf(path);
    return [keyOf(path), baseOf(agent, path, now) ?? now, UNFINISHED];
  });
  agent.state.add("edits", edits, PATHS_KEPT);
  if (call.kind !== "shell" || !shell || shell.review.effect === "read-only") return;
  const { filesNamed } = await import("@x/policy");
  const vacant = filesNamed(shell.line, cwd).other.filter((path) => !existsSync(path));
  vacantPathsOf(agent).set(call.command, [...created, ...vacant]);
}

/** Notes what a call has left in the files that it edited, and at the vacant paths that it named. */
export function afterChanges(agent: Owner, inspected: InspectedCall): void {
  const { state } = agent;
  const finished = changedBy(inspected).flatMap((path): Array<[string, string, string]> => {
    const base = isHashable(path) ? baseOf(agent, path, UNFINISHED) : undefined;
    return base ? [[keyOf(path), base, blobOf(path)]] : [];
  });
  state.add("edits", finished, PATHS_KEPT);
  if (inspected.call.kind !== "shell") return;
  const filled = vacantPathsOf(agent).get(inspected.call.command)?.filter(existsSync) ?? [];
  vacantPathsOf(agent).delete(inspected.call.command);
  state.add("made", filled.map(keyOf), PATHS_KEPT);
  const folders = filled.filter((path) => statsOf(path)?.isDirectory());
  state.add(
    "madeFolders",
    folders.map((path): [string, number] => [keyOf(path), Date.now() + 1]),
    PATHS_KEPT,
  );
}
