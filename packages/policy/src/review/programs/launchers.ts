// What launchers do besides starting a command. What they start is found by `@x/core/shell`.
import { parseOptions } from "../options.ts";
import { each, graver, type Judgement, type Rule, readOnly, unknown, writing } from "../rule.ts";
import { judgeVariable } from "../variables.ts";
import { find } from "./find.ts";

const UNSEEN = unknown("runs a script that cannot be seen from here");

/** A launcher with no effect of its own. */
export const onlyLaunches: Rule = (_, { launch }) => {
  if (launch?.script?.computed) return unknown("runs shell text that is computed");
  const starts = launch?.script ?? launch?.commands[0];
  const own: Judgement = starts ? { effect: "read-only", reason: "only starts other commands" } : readOnly();
  return (launch?.variables ?? []).map((arg) => judgeVariable(arg.value, true)).reduce(graver, own);
};

const shell: Rule = (args, call) => {
  if (!call.launch) return UNSEEN;
  return call.launch.options?.has("-i --rcfile --init-file")
    ? unknown("runs a start-up file")
    : onlyLaunches(args, call);
};

const declares =
  (exported: boolean): Rule =>
  (args) => {
    const options = parseOptions(args, "-p -d -n -N -t -u");
    if (!exported && args.some((arg) => /^-\w*n/.test(arg.value) && args.some(({ value }) => value.includes("=")))) {
      return unknown("makes one variable stand for another");
    }
    return options.operands
      .map((arg) => judgeVariable(arg.value, exported || options.has("-x")))
      .reduce(graver, readOnly());
  };

export const LAUNCHERS: Record<string, Rule> = {
  ...each("sh bash dash zsh ksh ash", shell),
  ...each(
    "builtin setsid busybox timeout gtimeout env xargs exec nice ionice stdbuf command eval watch trap",
    onlyLaunches,
  ),
  ...each("sudo doas su", () => unknown("runs a command as another user")),
  ...each("local declare typeset readonly read", declares(false)),
  ...each("source .", (args) => ({ ...UNSEEN, opens: args.slice(0, 1).map((path) => ({ path })) })),
  export: declares(true),
  find,
  nohup: () => writing("may write nohup.out"),
  strace: () => unknown("traces a program"),
  flock: () => writing("creates a lock file"),
  script: () => writing("records a terminal"),
  ssh: () => unknown("runs commands on another machine"),
  time: (args, call) =>
    call.launch?.options?.has("-o --output") ? writing("writes its report to a file") : onlyLaunches(args, call),
};
