// A call in the terms that records use: files named from the root, and commands with their branch.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { currentBranch, findGit, isInside, pathFromRoot, realPathOf, type Workspace } from "@x/core/internal";
import { type Call, parseOptions } from "@x/core/shell";
import type { Running } from "@x/memory-governance";
import type { InspectedCall } from "./inspect.ts";

/** One command of a shell line. */
export interface Step extends Running {
  call: Call;
  /** Its place among the line's calls. */
  index: number;
  /** It runs in this repository or one of its worktrees, or else nobody can tell where. */
  isHere: boolean;
}

function nameInRepository({ root, git }: Workspace, path: string): string | undefined {
  if (isInside(root, path)) return pathFromRoot(root, path);
  const there = git && findGit(path);
  return there && there.commonDir === git.commonDir ? pathFromRoot(there.root, path) : undefined;
}

/** A path as named from the root of its worktree, and again where links lead. None if it is not in this repository. */
export function namesOf(workspace: Workspace, path: string): string[] {
  try {
    const spellings = [...new Set([path, realPathOf(path)])];
    return spellings.flatMap((each) => nameInRepository(workspace, each) ?? []);
  } catch {
    // A path that cannot be looked at, such as one that is too long, still has its written name.
    return [pathFromRoot(workspace.root, path) ?? []].flat();
  }
}

const argumentsOfGit = ({ words }: Call): ReturnType<typeof parseOptions> =>
  parseOptions(words.slice(1), "-C -c --git-dir --work-tree", true);

function folderOf(call: Call, cwd: string): string | undefined {
  const moves = call.program === "git" ? argumentsOfGit(call).values("-C") : [];
  const named = moves.map((arg) => (arg.exact ? arg.value : arg.patterns?.[0]));
  if (call.folder === undefined || named.includes(undefined)) return undefined;
  return resolve(cwd, call.folder, ...(named as string[]));
}

/** The branch that `git checkout` or `git switch` leaves checked out. */
function branchAfter(call: Call, folder: string): string | undefined {
  if (call.program !== "git") return undefined;
  const [subcommand, ...args] = argumentsOfGit(call).operands;
  if (subcommand?.value !== "checkout" && subcommand?.value !== "switch") return undefined;
  const options = parseOptions(args, "-b -B -c -C --create");
  const [created] = options.values("-b -B -c -C --create");
  const [named, other] = options.operands;
  const namesFiles = other !== undefined || args.some(({ value }) => value === "--");
  if (created || !named || namesFiles) return created?.value;
  return subcommand.value === "checkout" && existsSync(resolve(folder, named.value)) ? undefined : named.value;
}

const wordsOf = ({ words }: Call): string[] =>
  words.map(({ value, patterns }) => (patterns?.length === 1 ? (patterns[0] ?? value) : value));

function pipedTo(calls: readonly Call[], index: number): string[][] {
  const stages: string[][] = [];
  for (let at = index; calls[at]?.output === "piped" && calls[at + 1]; at++)
    stages.push(wordsOf(calls[at + 1] as Call));
  return stages;
}

const launchersOf = ({ parent }: Call): string[][] => (parent ? [wordsOf(parent), ...launchersOf(parent)] : []);

/** The commands of a shell call, in order. */
export function stepsOf(workspace: Workspace, { shell, cwd }: InspectedCall): Step[] {
  const calls = shell?.line.calls.map(({ call }) => call) ?? [];
  const switchedTo = new Map<string | undefined, string>();
  return calls.flatMap((call, index) => {
    if (call.words.length === 0) return [];
    const known = folderOf(call, cwd);
    const folder = known ?? cwd;
    const git = folder === workspace.cwd ? workspace.git : findGit(folder);
    const isHere = workspace.git ? git?.commonDir === workspace.git.commonDir : isInside(workspace.root, folder);
    const branch = call.program === "git" ? (switchedTo.get(git?.root) ?? currentBranch(git)) : undefined;
    const next = branchAfter(call, folder);
    if (next) switchedTo.set(git?.root, next);
    const running = { words: wordsOf(call), branch, pipedTo: pipedTo(calls, index), launchedBy: launchersOf(call) };
    return [{ ...running, call, index, isHere: isHere || !known }];
  });
}
