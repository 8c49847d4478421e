import type { Arg, Call } from "@x/core/shell";
import type { Effect } from "./types.ts";

export { type Arg, among } from "@x/core/shell";

/** What a call would throw away on this machine. Whether anything is lost by that depends on the files. */
export type Stake = {
  /** The folders that it moves to first, as with `git -C`. */
  folders?: Arg[];
} & (
  | {
      kind: "files";
      paths: Arg[];
      /** Only what has one of these names, as globs, below the paths. */
      names?: string[];
      /** Nothing that has one of these. */
      except?: string[];
      /** The files stay, and lose something else. */
      keepsFiles?: boolean;
    }
  /** Changes to tracked files. With `staged`, those in the index too. No paths means the whole worktree. */
  | { kind: "edits"; paths: Arg[]; staged: boolean }
  | { kind: "untracked"; paths: Arg[]; ignored: "no" | "too" | "only" }
  | { kind: "branches"; names: Arg[] }
);

/** A file or folder that a call uses. */
export interface FileUse {
  path: Arg;
  /** The folders that the call moves to first, as with `git -C`. */
  folders?: Arg[];
  /** A folder stands for all that it holds. */
  deep?: boolean;
  /** Of what it holds, only what has one of these `names` and none in `except`, as globs. */
  names?: string[];
  except?: string[];
  skipsIgnored?: boolean;
}

/** A file or folder that a call changes. What it `replaces` loses its old content. */
export interface FileWrite extends FileUse {
  how: "edits" | "replaces" | "removes";
  /** What is copied or moved there. If the path is a folder, each keeps its name inside it. With `removes`, what they lack goes. */
  sources?: Arg[];
  /** The path is a folder, and this says which files in it change. */
  listing?: Listing;
}

/** Where to look for the files that a call changes without naming them. `strip` folders are cut from each name. */
export type Listing =
  | { kind: "patch" | "tar" | "zip"; file: Arg; strip?: number }
  /** What `git ls-files --others` lists with these options. Folders count only `withFolders`. */
  | { kind: "untracked"; options: string[]; withFolders: boolean };

/** What a rule makes of one call. What that call starts is judged by itself. */
export interface Judgement {
  effect: Effect;
  reason: string;
  /** The files whose text it prints. */
  reads?: Arg[];
  /** Others that it reads: those that it searches, copies or runs. */
  opens?: FileUse[];
  /** What it changes, beside the files among its stakes. */
  writes?: FileWrite[];
  /** A destructive call with no stakes is never safe, and any other call with none always is. */
  stakes?: Stake[];
}

/** Judges a program's arguments. */
export type Rule = (args: Arg[], call: Call) => Judgement;

const GRAVITY: readonly Effect[] = ["read-only", "writing", "unknown", "destructive", "person-only"];

export const readOnly = (reads: Arg[] = []): Judgement => ({ effect: "read-only", reason: "only reads", reads });
export const writing = (reason: string, writes?: FileWrite[]): Judgement => ({ effect: "writing", reason, writes });
export const destructive = (reason: string, ...stakes: Stake[]): Judgement => ({
  effect: "destructive",
  reason,
  ...(stakes.length > 0 && { stakes }),
});
export const unknown = (reason: string): Judgement => ({ effect: "unknown", reason });

/** Destinations that are not files. */
export const NO_FILE = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

/** These files as writes. */
export function changing(paths: readonly Arg[], how: FileWrite["how"] = "edits"): FileWrite[] {
  return paths.filter(({ value }) => value !== "-" && !NO_FILE.test(value)).map((path) => ({ path, how }));
}

/** The file that a call's input is redirected from, if any. */
export const inputFileOf = ({ redirects }: Call): Arg[] =>
  redirects.flatMap(({ mode, target }) => (mode === "read" ? target : [])).slice(-1);

/** The number of folders that an option says to cut from each name. */
export const stripOf = ([count]: readonly Arg[]): number | undefined =>
  count && /^\d{1,2}$/.test(count.value) ? Number(count.value) : undefined;

/** All that a judgement says is changed. */
export function writesOf({ writes = [], stakes = [] }: Judgement): FileWrite[] {
  const removed = stakes.flatMap((stake): FileWrite[] => {
    if (stake.kind !== "files") return [];
    const how = stake.keepsFiles ? "edits" : "removes";
    return stake.paths.map((path) => ({ path, how, deep: true, names: stake.names, except: stake.except }));
  });
  return [...writes, ...removed];
}

/** All that a judgement says is read or changed. */
export function usesOf(judgement: Judgement): Array<FileUse | FileWrite> {
  const { reads = [], opens = [] } = judgement;
  return [...writesOf(judgement), ...reads.map((path) => ({ path })), ...opens];
}

/** Whichever has the graver effect; the first on a tie. */
export function graver<T extends { effect: Effect }>(a: T, b: T): T {
  return GRAVITY.indexOf(b.effect) > GRAVITY.indexOf(a.effect) ? b : a;
}

/** One rule for each of the space-separated names. */
export function each(names: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, rule]));
}
