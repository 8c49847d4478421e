import { renderImports, renderSearch, renderSymbols } from "@x/nav";
import { type Command, command } from "../../framework/command.ts";
import { COMMON, navigate } from "./navigate.ts";

const IN = { value: "PATH", multiple: true, help: "Look only in this file or folder" } as const;

export const symbols: Command = command({
  summary: "Find definitions by name",
  effect: "reads",
  usage: "NAME",
  arity: [1, 1],
  details: "Exact names come before similar ones, and source before tests. A single hit comes with its source.",
  example: "waymark nav symbols Cart::total",
  list: true,
  options: {
    in: IN,
    kind: { value: "KIND", help: "Only this kind, such as class or function" },
    exact: { help: "Leave out similar names" },
    ...COMMON,
  },
  run(call) {
    const { in: within, kind, exact } = call.flags;
    const [name = ""] = call.args;
    return navigate(call, (nav) => nav.symbols(name, { within, kind, exact, limit: call.limit(20) }), renderSymbols);
  },
});

export const search: Command = command({
  summary: "Find text, grouped under the items that hold it",
  effect: "reads",
  usage: "PATTERN…",
  arity: [1, Number.POSITIVE_INFINITY],
  details: "Finds lines that match any pattern. Patterns are literal text unless --regex is given; paths go in --in.",
  example: "waymark nav search retryLimit RETRY_LIMIT --in src",
  list: true,
  options: {
    in: IN,
    glob: { value: "GLOB", short: "g", multiple: true, help: "Only files that match; !GLOB excludes" },
    regex: { short: "E", help: "Read the patterns as regular expressions" },
    "ignore-case": { short: "i", help: "Ignore case" },
    word: { short: "w", help: "Match whole words" },
    ...COMMON,
  },
  run(call) {
    const { in: within, glob: globs, regex, "ignore-case": ignoreCase, word } = call.flags;
    const options = { within, globs, regex, ignoreCase, word, limit: call.limit(40) };
    return navigate(call, (nav) => nav.search(call.args, options), renderSearch);
  },
});

/** `imports` or `dependents`. */
export function graph(direction: "imports" | "dependents", summary: string): Command {
  return command({
    summary,
    effect: "reads",
    usage: "FILE",
    arity: [1, 1],
    example: `waymark nav ${direction} src/cart.ts --depth 2`,
    list: true,
    options: { depth: { value: "N", number: true, help: "Follow N steps (1)" }, ...COMMON },
    run(call) {
      const options = { depth: call.flags.depth, limit: call.limit(100) };
      return navigate(call, (nav) => nav[direction](call.args[0] ?? "", options), renderImports);
    },
  });
}
