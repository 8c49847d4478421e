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
    }
  /** Changes to tracked files. With `staged`, those in the index too. No paths means the whole worktree. */
  | { kind: "edits"; paths: Arg[]; staged: boolean }
  | { kind: "untracked"; paths: Arg[]; ignored: "no" | "too" | "only" }
  | { kind: "branches"; names: Arg[] }
);

/** What a rule makes of one call. What that call starts is judged by itself. */
export interface Judgement {
  effect: Effect;
  reason: string;
  reads?: Arg[];
  /** A destructive call with no stakes is never safe, and any other call with none always is. */
  stakes?: Stake[];
}

/** Judges a program's arguments. */
export type Rule = (args: Arg[], call: Call) => Judgement;

const GRAVITY: readonly Effect[] = ["read-only", "writing", "unknown", "destructive", "person-only"];

export const readOnly = (reads: Arg[] = []): Judgement => ({ effect: "read-only", reason: "only reads", reads });
export const writing = (reason: string): Judgement => ({ effect: "writing", reason });
export const destructive = (reason: string, ...stakes: Stake[]): Judgement => ({
  effect: "destructive",
  reason,
  ...(stakes.length > 0 && { stakes }),
});
export const unknown = (reason: string): Judgement => ({ effect: "unknown", reason });

/** Whichever has the graver effect; the first on a tie. */
export function graver<T extends { effect: Effect }>(a: T, b: T): T {
  return GRAVITY.indexOf(b.effect) > GRAVITY.indexOf(a.effect) ? b : a;
}

/** One rule for each of the space-separated names. */
export function each(names: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, rule]));
}
