import { parseOptions } from "../options.ts";
import {
  type Arg,
  among,
  destructive,
  type Judgement,
  launches,
  type Rule,
  readOnly,
  runsScript,
  unknown,
  writing,
} from "../rule.ts";
import type { Wrapper } from "../types.ts";

const PERSON_ONLY: Record<string, string | true> = {
  memory: "add approve reject revise defer forget undo merge retire",
  dec: "forget",
  share: true,
  trust: true,
  restore: true,
  install: true,
  uninstall: true,
};

const READING: Record<string, string | true> = {
  out: "list show search digest raw transform diff watch history recap verify",
  nav: true,
  dec: "list search show",
  memory: "list show recall context stats inbox",
  sessions: true,
  note: "read list",
  policy: true,
  stats: true,
  doctor: true,
};

const WRAPPER_VALUED = "--intent --interest --budget --context --timeout";

/** Whether a word names our command: by itself, as a path, as a package with a version, or as the built script. */
export function isWaymark(word: string): boolean {
  return /(^|[\\/])waymark(\.[cm]?js|\.cmd|\.exe|@[\w.^~-]+)?$/i.test(word);
}

/** A wrapper takes a lone word with shell syntax in it as a script, and anything else as a program and arguments. */
export function isShellText(argv: readonly string[]): boolean {
  return argv.length === 1 && /[\s|&;<>()$`*?]/.test(argv[0] ?? "");
}

function wraps(wrapper: Wrapper, args: Arg[]): Judgement {
  // `out exec` names a capture before the command, and its options run on to the `--`.
  const argv = parseOptions(args, WRAPPER_VALUED, wrapper !== "out exec").operands.slice(
    wrapper === "out exec" ? 1 : 0,
  );
  const [first] = argv;
  return { ...(first && isShellText(argv.map((arg) => arg.value)) ? runsScript(first) : launches(argv)), wrapper };
}

export const waymark: Rule = (args) => {
  const [group, action] = args;
  if (!group || among(group.value, "--help -h --version -v")) return readOnly();
  const listed = (table: typeof READING): boolean => {
    const actions = Object.hasOwn(table, group.value) && table[group.value];
    return actions === true || (actions ? among(action?.value, actions) : false);
  };
  if (args.length <= 3 && among(args.at(-1)?.value, "--help -h") && !among(group.value, "run guard")) {
    if (args.length === 2 || /^\w/.test(action?.value ?? "")) return readOnly();
  }
  if (group.value === "run" || group.value === "guard") return wraps(group.value, args.slice(1));
  if (group.value === "out" && action?.value === "exec") return wraps("out exec", args.slice(2));
  if (listed(PERSON_ONLY)) return { effect: "person-only", reason: "speaks for the user, so only a person may run it" };
  if (!group.exact || (action?.exact === false && among(group.value, "memory dec out"))) {
    return { effect: "person-only", reason: "has a computed command, which could be one that only a person may run" };
  }
  if (group.value === "out" && among(action?.value, "forget prune")) return destructive("deletes captures");
  const options = parseOptions(args);
  if (!listed(READING) || options.has("--output --html --fix"))
    return writing("changes what Waymark stores, or writes a file");
  if (group.value !== "nav") return readOnly();
  if (args.some((arg) => arg.value.startsWith("--server"))) return unknown("names a program to run");
  const named = among(action?.value, "show outline") ? options.operands.slice(2) : [];
  const files = named.map((arg) => ({ ...arg, value: arg.value.replace(/::.*|:\d+(-\d+)?$/, "") }));
  return readOnly(files.filter((arg) => /\.\w+$/.test(arg.value)));
};
