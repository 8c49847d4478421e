import { type Context, createContext, runInContext } from "node:vm";
import { errorCode, WaymarkError } from "../errors.ts";

/** Compiles a user's regular expression. A leading `(?i)` ignores case. A bad one is a `usage` error. */
export function compilePattern(source: string, flags = ""): RegExp {
  const folded = source.startsWith("(?i)");
  try {
    return new RegExp(folded ? source.slice(4) : source, folded && !flags.includes("i") ? `${flags}i` : flags);
  } catch (cause) {
    throw new WaymarkError("usage", `${(cause as Error).message}.`, {
      hint: "Patterns are JavaScript regular expressions. Escape special characters, or search for literal text.",
      cause,
    });
  }
}

// Making a context takes a millisecond, and this one holds nothing between calls.
let context: Context | undefined;

/** Runs synchronous `work` that applies a user's pattern, and stops it with a `timeout` error after `ms`. */
export function withPatternDeadline<T>(work: () => T, ms = 2000): T {
  context ??= createContext({});
  context.work = work;
  try {
    return runInContext("work()", context, { timeout: ms }) as T;
  } catch (cause) {
    if (errorCode(cause) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw cause;
    throw new WaymarkError("timeout", `The regular expression did not finish in ${ms / 1000} s and was stopped.`, {
      hint: "Remove nested repetition such as (a+)+, or search for literal text.",
    });
  } finally {
    context.work = undefined;
  }
}
