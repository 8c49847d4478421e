import { parseOptions } from "../options.ts";
import {
  type Arg,
  among,
  destructive,
  each,
  exact,
  graver,
  type Judgement,
  joined,
  launches,
  type Rule,
  readOnly,
  runsScript,
  unknown,
  writing,
} from "../rule.ts";
import { judgeVariable } from "../variables.ts";

/** A program that starts the command after its options and `skip` operands. */
const launcher =
  (valued = "", skip = 0, own?: Judgement): Rule =>
  (args) => ({ ...launches(parseOptions(args, valued, true).operands.slice(skip)), ...own });

/** Leading `NAME=value` words, then a command. */
function withVariables(operands: Arg[]): Judgement {
  const start = operands.findIndex((arg) => !/^\w+=/.test(arg.value));
  const launched = launches(start < 0 ? [] : operands.slice(start));
  const settings = start < 0 ? operands : operands.slice(0, start);
  return { ...settings.map((arg) => judgeVariable(arg.value, true)).reduce(graver, launched), runs: launched.runs };
}

const env: Rule = (args) => {
  const options = parseOptions(
    args[0]?.value === "-" ? args.slice(1) : args,
    "-u -C -S --unset --chdir --split-string",
    true,
  );
  const split = options.values("-S --split-string");
  if (split.length > 0) return runsScript(joined([exact("env"), ...split, ...options.operands]));
  return { ...withVariables(options.operands), movesTo: options.values("-C --chdir")[0] };
};

const shell: Rule = (args, stdin) => {
  const options = parseOptions(args, "-o -O --rcfile --init-file", true);
  const [first] = options.operands;
  if (options.only("--version") && options.has("--version")) return readOnly();
  const script = options.has("-c") ? first : first && !options.has("-s") ? undefined : stdin;
  if (options.has("-n") && options.only("-n")) return readOnly();
  if (!script) return unknown("runs a script that cannot be seen from here");
  return options.has("-i --rcfile --init-file") ? { ...unknown("runs a start-up file"), script } : runsScript(script);
};

/** Words that hold `marker` are filled in when the command runs. */
function filledIn(argv: Arg[], marker: string, open: boolean): Arg[] {
  return argv.map((arg) =>
    arg.value.includes(marker)
      ? { ...arg, exact: false, computed: true, open: arg.open || (open && arg.value.startsWith(marker)) }
      : arg,
  );
}

const xargs: Rule = (args) => {
  const valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars";
  const options = parseOptions(args, valued, true);
  const argv = options.operands.length > 0 ? options.operands : [exact("echo")];
  const marker = options.values("-I -J --replace")[0]?.value ?? (options.has("-i --replace") ? "{}" : undefined);
  const input = { value: "…", exact: false, open: true, computed: true };
  return launches(marker ? filledIn(argv, marker, true) : [...argv, input]);
};

const FIND_VALUED = "-name -iname -path -ipath -regex -iregex -newer -type -size -mtime -mmin -maxdepth -printf -user";

const find: Rule = (args) => {
  const runs: Arg[][] = [];
  let own = readOnly();
  for (let at = 0; at < args.length; at++) {
    const { value, open } = args[at] as Arg;
    if (among(value, FIND_VALUED)) at++;
    else if (value === "-delete") own = graver(own, destructive("deletes what it finds"));
    else if (/^-f(print|ls)/.test(value)) own = graver(own, writing("writes its list to a file"));
    else if (open) own = graver(own, unknown("has a computed argument, which could be an action"));
    else if (among(value, "-exec -execdir -ok -okdir")) {
      const ends = (arg: Arg, index: number): boolean =>
        index > at && (arg.value === ";" || (arg.value === "+" && args[index - 1]?.value === "{}"));
      const end = args.some(ends) ? args.findIndex(ends) : args.length;
      runs.push(filledIn(args.slice(at + 1, end), "{}", false));
      at = end;
    }
  }
  return { ...own, runs };
};

/** A program whose `-c` takes shell text. */
const withScript =
  (own: Judgement, otherwise: (operands: Arg[]) => Arg[]): Rule =>
  (args) => {
    const [script] = parseOptions(args, "-c --command").values("-c --command");
    const argv = otherwise(parseOptions(args, "-w -E", true).operands);
    return argv.length > 0 && argv[0]?.value !== "-c" ? { ...own, runs: [argv] } : { ...own, script };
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
  ...each("builtin setsid busybox", launcher()),
  ...each("timeout gtimeout", launcher("-s -k --signal --kill-after", 1)),
  ...each("sudo doas", (args) => ({
    ...withVariables(parseOptions(args, "-u -g -C -D -h -p -R -T -U --user --group", true).operands),
    ...unknown("runs a command as another user"),
  })),
  ...each("local declare typeset readonly read", declares(false)),
  ...each("source .", () => unknown("runs a script that cannot be seen from here")),
  export: declares(true),
  env,
  xargs,
  find,
  exec: launcher("-a"),
  nice: launcher("-n --adjustment"),
  ionice: launcher("-c -n"),
  stdbuf: launcher("-i -o -e"),
  nohup: launcher("", 0, writing("may write nohup.out")),
  strace: launcher("-e -o -p -s", 0, unknown("traces a program")),
  flock: withScript(writing("creates a lock file"), (operands) => operands.slice(1)),
  script: withScript(writing("records a terminal"), () => []),
  su: withScript(unknown("runs a command as another user"), () => []),
  command: (args) => (/^-p?[vV]/.test(args[0]?.value ?? "") ? readOnly() : launcher()(args, undefined)),
  time(args) {
    const options = parseOptions(args, "-f -o --format --output", true);
    return { ...launches(options.operands), ...(options.has("-o --output") && writing("writes its report to a file")) };
  },
  eval: (args) => runsScript(joined(args)),
  watch: (args) => runsScript(joined(parseOptions(args, "-n --interval", true).operands)),
  trap: (args) => {
    const [action] = parseOptions(args, "", true).operands;
    return action && action.value !== "-" ? runsScript(action) : readOnly();
  },
};
