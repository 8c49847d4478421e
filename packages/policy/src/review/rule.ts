import type { Effect, Wrapper } from "./types.ts";

/** One word of a command, as far as it can be known without running anything. */
export interface Arg {
  /** Without quotes. An expansion stays as it was written. */
  value: string;
  exact: boolean;
  /** It may expand to anything, an option included. */
  open: boolean;
  /** It holds a variable or a substitution, and not only a glob. */
  computed: boolean;
}

/** What a rule makes of one call. */
export interface Judgement {
  effect: Effect;
  reason: string;
  reads?: Arg[];
  /** Commands that it starts. */
  runs?: Arg[][];
  /** Shell source that it runs. */
  script?: Arg;
  wrapper?: Wrapper;
  /** What it starts runs in another folder. */
  movesTo?: Arg;
}

/** Judges a program's arguments. `stdin` is a here-document or here-string given to it. */
export type Rule = (args: Arg[], stdin: Arg | undefined) => Judgement;

const GRAVITY: readonly Effect[] = ["read-only", "writing", "unknown", "destructive", "person-only"];

export const exact = (value: string): Arg => ({ value, exact: true, open: false, computed: false });
export const readOnly = (reads: Arg[] = []): Judgement => ({ effect: "read-only", reason: "only reads", reads });
export const writing = (reason: string): Judgement => ({ effect: "writing", reason });
export const destructive = (reason: string): Judgement => ({ effect: "destructive", reason });
export const unknown = (reason: string): Judgement => ({ effect: "unknown", reason });

export function launches(argv: Arg[]): Judgement {
  return argv.length > 0 ? { effect: "read-only", reason: "only starts another command", runs: [argv] } : readOnly();
}

export function runsScript(script: Arg): Judgement {
  const own = script.computed ? unknown("runs shell text that is computed") : { reason: "only starts other commands" };
  return { effect: "read-only", ...own, script };
}

export function joined(args: Arg[]): Arg {
  return {
    value: args.map((arg) => arg.value).join(" "),
    exact: args.every((arg) => arg.exact),
    open: args.some((arg) => arg.open),
    computed: args.some((arg) => !arg.exact),
  };
}

/** Whichever has the graver effect; the first on a tie. */
export function graver<T extends { effect: Effect }>(a: T, b: T): T {
  return GRAVITY.indexOf(b.effect) > GRAVITY.indexOf(a.effect) ? b : a;
}

/** One rule for each of the space-separated names. */
export function each(names: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, rule]));
}

/** Whether `word` is one of the space-separated names. */
export function among(word: string | undefined, names: string): boolean {
  return word !== undefined && /^\S+$/.test(word) && ` ${names.replaceAll("\n", " ")} `.includes(` ${word} `);
}

export function programName(word: string): string {
  return word.replace(/^.*[\\/]/, "").replace(/\.(exe|cmd)$/i, "");
}
