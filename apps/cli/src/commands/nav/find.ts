import { MAX_FIND_TEXT, renderFound, renderImports, renderSearch, renderSymbols } from "@x/nav";
import { type Command, command } from "../../framework/command.ts";
import { readStdin } from "../../framework/input.ts";
import { COMMON, navigate, progressOf } from "./navigate.ts";

const IN = { value: "PATH", multiple: true, help: "Look only in this file or folder" } as const;

export const find: Command = command({
  summary: "Find the code for a sentence, an error or a whole issue",
  effect: "reads",
  usage: "TEXT…",
  arity: [1, Number.POSITIVE_INFINITY],
  details: "Ranks files and the items in them, and says why each matched. With - as the text, it is read from stdin.",
  example: 'waymark nav find "the total ignores the discount"',
  list: true,
  options: { in: IN, ...COMMON },
  run(call) {
    const given = call.args.join(" ");
    const text = given === "-" ? readStdin(MAX_FIND_TEXT) : given;
    const options = { within: call.flags.in, limit: call.limit(8), ...progressOf(call) };
    return navigate(call, (nav) => nav.find(text, options), renderFound);
  },
});

export const symbols: Command = command({
  summary: "Find definitions by name",
  effect: "reads",
  usage: "NAME [FOLDER…]",
  arity: [1, Number.POSITIVE_INFINITY],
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
    const { kind, exact } = call.flags;
    const [name = "", ...folders] = call.args;
    const within = [...call.flags.in, ...folders];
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
    files: { short: "l", help: "List only the files, with their counts of matching lines" },
    word: { short: "w", help: "Match whole words" },
    ...COMMON,
  },
  run(call) {
    const { in: within, glob: globs, regex, "ignore-case": ignoreCase, word } = call.flags;
    const options = { within, globs, regex, ignoreCase, word, filesOnly: call.flags.files, limit: call.limit(40) };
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
      const options = { depth: call.flags.depth, limit: call.limit(100), ...progressOf(call) };
      return navigate(call, (nav) => nav[direction](call.args[0] ?? "", options), renderImports);
    },
  });
}
