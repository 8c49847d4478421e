import type { Arg, Call } from "@x/core/shell";
import type { Effect } from "./types.ts";

export { type Arg, among } from "@x/core/shell";

/** What a rule makes of one call. What that call starts is judged by itself. */
export interface Judgement {
  effect: Effect;
  reason: string;
  reads?: Arg[];
}

/** Judges a program's arguments. */
export type Rule = (args: Arg[], call: Call) => Judgement;

const GRAVITY: readonly Effect[] = ["read-only", "writing", "unknown", "destructive", "person-only"];

export const readOnly = (reads: Arg[] = []): Judgement => ({ effect: "read-only", reason: "only reads", reads });
export const writing = (reason: string): Judgement => ({ effect: "writing", reason });
export const destructive = (reason: string): Judgement => ({ effect: "destructive", reason });
export const unknown = (reason: string): Judgement => ({ effect: "unknown", reason });

/** Whichever has the graver effect; the first on a tie. */
export function graver<T extends { effect: Effect }>(a: T, b: T): T {
  return GRAVITY.indexOf(b.effect) > GRAVITY.indexOf(a.effect) ? b : a;
}

/** One rule for each of the space-separated names. */
export function each(names: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, rule]));
}
