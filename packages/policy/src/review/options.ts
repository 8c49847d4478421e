import { type Arg, type Options as Split, parseOptions as split } from "@x/core/shell";
import { type Judgement, unknown } from "./rule.ts";

/** A program's arguments, split as getopt would. */
export interface Options extends Split {
  /** `judgement`, unless a computed word could be an option that changes it. */
  unlessOpen(judgement: Judgement): Judgement;
}

/** `valued` names the options that take a value. With `stop`, options end at the first operand. */
export function parseOptions(args: Arg[], valued = "", stop = false): Options {
  const options = split(args, valued, stop);
  return {
    ...options,
    unlessOpen: (judgement) =>
      options.open && judgement.effect === "read-only"
        ? { ...judgement, ...unknown("has a computed argument, which could be an option that writes") }
        : judgement,
  };
}
