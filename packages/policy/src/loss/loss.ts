import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { clip, type Env, isInside, maskSecrets, oneLine } from "@x/core/internal";
import { type Arg, type Call, exists, globPattern, parseOptions, pathsOf } from "@x/core/shell";
import { type Command, readCommand } from "../review/line.ts";
import type { Stake } from "../review/rule.ts";
import { lostByDeleting, lostWith, type Surroundings } from "./files.ts";
import { overwrittenBy } from "./overwrites.ts";
import { hasOwnCommits, type Uncommitted, uncommittedIn, worktreeOf } from "./worktree.ts";

/** Options of `findLoss`. */
export interface LossOptions {
  /** The folder that the command starts in. This process's by default. */
  cwd?: string;
  /** The project. It is never scratch space, even in temp. `cwd` by default. */
  root?: string;
  env?: Env;
  /** Whether the one who runs the command made this file, and so can make it again. */
  isOwn?: (path: string) => boolean;
  /** Whether all the uncommitted changes to this tracked file are theirs, so that they may take them back. */
  isOwnEdit?: (path: string) => boolean;
  /** The command runs where this process cannot see the files, as in a container. */
  elsewhere?: boolean;
}

/** Something that a command would destroy for good. */
export interface Loss {
  /** The command in the line that does it. */
  command: string;
  reason: string;
  /** The files or branches that would be lost, where they can be named. Paths are from the project's root. */
  lost: string[];
}

const SHOWN = 3;

function allPaths(args: readonly Arg[], folder: string | undefined, env: Env): string[] | undefined {
  const each = args.map((arg) => pathsOf(arg, folder, env));
  return each.includes(undefined) ? undefined : (each.flat() as string[]);
}

/** What an earlier `mv` of the same line puts among the paths. It is not there yet, and goes with them. */
function movedInto(paths: readonly string[], earlier: readonly Call[], cwd: string, env: Env): string[] | undefined {
  const moved: string[] = [];
  for (const { words, folder } of earlier.filter(({ program }) => program === "mv")) {
    const from = folder === undefined ? undefined : resolve(cwd, folder);
    const { operands } = parseOptions(words.slice(1));
    const targets = allPaths(operands.slice(-1), from, env);
    if (targets?.every((target) => !paths.some((path) => isInside(path, target) || isInside(target, path)))) continue;
    const sources = allPaths(operands.slice(0, -1), from, env);
    if (!sources) return undefined;
    moved.push(...sources);
  }
  return moved;
}

function lostInGit(
  stake: Exclude<Stake, { kind: "files" }>,
  folder: string,
  around: Surroundings,
): string[] | undefined {
  const root = exists(folder) ? worktreeOf(folder) : undefined;
  // Outside a repository, git refuses the command.
  if (!root) return [];
  const args = stake.kind === "branches" ? stake.names : stake.paths;
  const each = args.map((arg) =>
    arg.exact ? [arg.value] : arg.patterns?.[0]?.startsWith("~") ? undefined : arg.patterns,
  );
  if (stake.kind === "branches") {
    const names = each.flat() as string[];
    return each.includes(undefined) ? undefined : names.filter((name) => hasOwnCommits(folder, name, names));
  }
  const entries = uncommittedIn(root, folder, each.includes(undefined) ? [] : (each.flat() as string[]));
  const goes = ({ state }: Uncommitted): boolean => {
    if (stake.kind === "edits") return state === "edited" || (state === "staged" && stake.staged);
    return state === "untracked" ? stake.ignored !== "only" : state === "ignored" && stake.ignored !== "no";
  };
  return entries?.filter(goes).flatMap((entry) => lostWith(entry, around));
}

/** What a stake comes to; `undefined` if that cannot be told. */
function lostBy(
  stake: Stake,
  call: Call,
  earlier: readonly Call[],
  cwd: string,
  around: Surroundings,
): string[] | undefined {
  let folder = call.folder === undefined ? undefined : resolve(cwd, call.folder);
  for (const next of stake.folders ?? []) folder = pathsOf(next, folder, around.env)?.[0];
  if (stake.kind !== "files") return folder === undefined ? undefined : lostInGit(stake, folder, around);
  // Temp is scratch space for each program that uses it, but not for one to empty.
  if (stake.paths.some(({ patterns }) => patterns?.some((path) => /^(?:\/var)?\/tmp\/\*$/.test(path))))
    return undefined;
  const paths = allPaths(stake.paths, folder, around.env);
  const moved = paths && movedInto(paths, earlier, cwd, around.env);
  if (!paths || !moved) return undefined;
  const lost = lostByDeleting([...paths, ...moved], around);
  const names = stake.names?.map(globPattern);
  return names ? lost.filter((path) => path.split(sep).some((part) => names.some((name) => name.test(part)))) : lost;
}

/** Of another machine's files, only those in its temp folder are known to be scratch. */
function isRemoteScratch(stake: Stake): boolean {
  const inTemp = (path: string): boolean => /^\/tmp\/[^*/]/.test(path) && !path.includes("..");
  return stake.kind === "files" && stake.paths.every((arg) => (arg.exact ? [arg.value] : arg.patterns)?.every(inTemp));
}

/**
 * The first thing that a command line would destroy for good, if any. Unlike `reviewCommand` it looks at the files and
 * asks git. Temp, ignored build output, clean tracked files and the caller's own files are no loss. Uncommitted work,
 * remote state and whatever cannot be looked at are.
 */
export function findLoss(command: Command, options: LossOptions = {}): Loss | undefined {
  const { cwd = process.cwd(), env = process.env, isOwn = () => false, isOwnEdit = () => false } = options;
  const given = options.root ?? cwd;
  const root = exists(given) ? realpathSync.native(given) : given;
  const line = readCommand(command);
  const calls = line.calls.map(({ call }) => call);
  const around = { root, env: { HOME: env.HOME, TMPDIR: env.TMPDIR, PWD: cwd }, isOwn, isOwnEdit };
  const fromRoot = (path: string): string =>
    isAbsolute(path) && isInside(root, path) ? relative(root, path) || "." : path;

  function lostAt(index: number, stake: Stake): string[] | undefined {
    const call = calls[index] as Call;
    if (options.elsewhere || call.elsewhere) return isRemoteScratch(stake) ? [] : undefined;
    try {
      return lostBy(stake, call, calls.slice(0, index), cwd, around);
    } catch {
      return undefined;
    }
  }

  for (const [index, { call, judgements }] of line.calls.entries()) {
    for (const { effect, reason, stakes } of judgements) {
      const each = stakes?.map((stake) => lostAt(index, stake));
      const lost = each?.flatMap((paths) => paths ?? []) ?? [];
      const cannotTell = effect === "destructive" && (!each || each.includes(undefined));
      if (lost.length === 0 && !cannotTell) continue;
      const why = effect === "destructive" ? reason : "discards uncommitted work";
      return { command: call.text, reason: why, lost: [...new Set(lost)].map(fromRoot) };
    }
  }
  const overwritten = options.elsewhere ? undefined : overwrittenBy(line, cwd, around);
  return overwritten && { ...overwritten, lost: overwritten.lost.map(fromRoot) };
}

/** A loss in one or two sentences. */
export function renderLoss({ command, reason, lost }: Loss): string {
  const what = `\`${clip(oneLine(maskSecrets(command.slice(0, 2000))), 120)}\` ${reason}.`;
  if (lost.length === 0) return what;
  const names = lost.slice(0, SHOWN).map((name) => clip(oneLine(name), 80));
  const more = lost.length > SHOWN ? ` and ${lost.length - SHOWN} more` : "";
  return `${what} Git has no other copy of ${names.join(", ")}${more}.`;
}
