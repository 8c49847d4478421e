// The one table of programs that start other commands.
import { type Arg, among, exact, joined, programName } from "./arg.ts";
import type { Launch } from "./call.ts";
import { parseOptions } from "./options.ts";
import { isWaymark, wrapperLaunch } from "./own-commands.ts";

/** Reads a launcher's arguments. `undefined` means that these start nothing that can be seen. */
type Launcher = (args: Arg[], stdin: Arg | undefined) => Launch | undefined;

const SHELLS = "sh bash dash zsh ksh ash";

/** A program that starts the command after its options and `skip` operands. */
const plain =
  (valued = "", skip = 0): Launcher =>
  (args) => {
    const options = parseOptions(args, valued, true);
    return { commands: [withoutDashes(options.operands.slice(skip))], options };
  };

/** A program whose subcommand, one of `actions`, is a launcher. */
const withAction =
  (actions: string, launcher: Launcher, valued = ""): Launcher =>
  (args, stdin) => {
    const [action, ...rest] = parseOptions(args, valued, true).operands;
    return among(action?.value, actions) ? launcher(rest, stdin) : undefined;
  };

const withoutDashes = (argv: Arg[]): Arg[] => (argv[0]?.value === "--" ? argv.slice(1) : argv);

/** A program that sets up an environment for the command after `--`. */
const afterDashes: Launcher = (args) => {
  const dashes = args.findIndex(({ value }) => value === "--");
  return dashes < 0 ? undefined : { commands: [args.slice(dashes + 1)] };
};

/** Leading `NAME=value` words, then a command. */
function withVariables(operands: Arg[]): Launch {
  const found = operands.findIndex((arg) => !/^\w+=/.test(arg.value));
  const start = found < 0 ? operands.length : found;
  return { commands: [operands.slice(start)], variables: operands.slice(0, start) };
}

const env: Launcher = (args) => {
  const given = args[0]?.value === "-" ? args.slice(1) : args;
  const options = parseOptions(given, "-u -C -S --unset --chdir --split-string", true);
  const split = options.values("-S --split-string");
  if (split.length > 0) return { commands: [], script: joined([exact("env"), ...split, ...options.operands]) };
  return { ...withVariables(options.operands), movesTo: options.values("-C --chdir")[0] };
};

const shell: Launcher = (args, stdin) => {
  const options = parseOptions(args, "-o -O --rcfile --init-file", true);
  const [first] = options.operands;
  if (options.has("-n --version") && options.only("-n --version")) return { commands: [], options };
  const readsStdin = !first || options.has("-s");
  const script = options.has("-c") ? first : readsStdin ? stdin : undefined;
  const shellOptions = args.slice(0, args.length - options.operands.length).map((arg) => arg.value);
  return script && { commands: [], script, shellOptions, options };
};

/** Words that hold `marker` are filled in when the command runs. */
function filledIn(argv: Arg[], marker: string, open: boolean): Arg[] {
  return argv.map((arg) => {
    if (!arg.value.includes(marker)) return arg;
    return { value: arg.value, exact: false, computed: true, open: arg.open || (open && arg.value.startsWith(marker)) };
  });
}

const xargs: Launcher = (args) => {
  const valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars";
  const options = parseOptions(args, valued, true);
  const argv = options.operands.length > 0 ? options.operands : [exact("echo")];
  const marker = options.values("-I -J --replace")[0]?.value ?? (options.has("-i --replace") ? "{}" : undefined);
  const input = { value: "…", exact: false, open: true, computed: true };
  return { commands: [marker ? filledIn(argv, marker, true) : [...argv, input]] };
};

const find: Launcher = (args) => {
  const launch: Launch = { commands: [] };
  for (let at = 0; at < args.length; at++) {
    if (!among(args[at]?.value, "-exec -execdir -ok -okdir")) continue;
    const start = at + 1;
    const ends = (): boolean => args[at]?.value === ";" || (args[at]?.value === "+" && args[at - 1]?.value === "{}");
    while (at < args.length && !ends()) at++;
    launch.commands.push(filledIn(args.slice(start, at), "{}", false));
    launch.hidesStatus ||= args[at]?.value !== "+";
  }
  return launch.commands.length > 0 ? launch : undefined;
};

/** A program whose `-c` takes shell text. */
const withScript: Launcher = (args) => {
  const options = parseOptions(args, "-c --command");
  const [script] = options.values("-c --command");
  return script && { commands: [], script, options };
};

const flock: Launcher = (args, stdin) => {
  const argv = parseOptions(args, "-w -E", true).operands.slice(1);
  return argv.length > 0 && argv[0]?.value !== "-c" ? { commands: [argv] } : withScript(args, stdin);
};

/** `npx` and its kind. */
const packageRunner: Launcher = (args) => {
  const options = parseOptions(args, "-p -c --package --call --prefix --registry", true);
  const [first, ...rest] = options.operands;
  const [script] = options.values("-c --call");
  if (script || !first) return script && { commands: [], script, options };
  return { commands: [[first, ...withoutDashes(rest)]], options };
};

const packageManager: Launcher = (args, stdin) => {
  const { operands } = parseOptions(args, "-C -F --dir --filter --prefix --cwd", true);
  const [action, ...rest] = operands;
  const runsOurs = action?.value === "run" && isWaymark(rest[0]?.value ?? "");
  if (runsOurs || among(action?.value, "exec dlx x")) return packageRunner(rest, stdin);
  return action && isWaymark(action.value) ? packageRunner(operands, stdin) : undefined;
};

/** Node is a launcher only of our own command, since no other script can be seen into. */
const node: Launcher = (args) => {
  const options = parseOptions(args, "-e -p -r -C --eval --print --require --import --loader --env-file", true);
  const [script, ...rest] = options.operands;
  if (!script || !isWaymark(script.value) || options.has("-e -p --eval --print")) return undefined;
  return { commands: [[script.exact ? script : exact("waymark"), ...rest]], options };
};

const python: Launcher = (args) => {
  const at = args.findIndex((arg) => arg.value === "-m" || !/^-[A-Za-z]+$/.test(arg.value));
  return args[at]?.value === "-m" ? { commands: [args.slice(at + 1)] } : undefined;
};

const ssh: Launcher = (args, stdin) => {
  const valued = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w";
  const afterHost = parseOptions(args, valued, true).operands.slice(1);
  const words = parseOptions(afterHost, valued, true).operands;
  const script = words.length > 0 ? joined(words) : stdin;
  return script && { commands: [], script, elsewhere: true };
};

const CONTAINER_VALUED = `-c -e -f -H -h -l -m -n -p -u -v -w --env --env-file --user --workdir --volume --mount --name --network
  --publish --entrypoint --platform --label --index --file --project-name --profile --context --namespace --container
  --memory --cpus --gpus --add-host --cap-add`;

const inContainer: Launcher = (args) => {
  const options = parseOptions(args, CONTAINER_VALUED, true);
  const dashes = options.operands.findIndex((arg) => arg.value === "--");
  const argv = options.operands.slice(dashes === 1 || options.operands[1]?.value.startsWith("-") ? dashes + 1 : 1);
  return { commands: [argv], elsewhere: true, hidesStatus: options.has("-d --detach") };
};

const compose = withAction("exec run", inContainer, CONTAINER_VALUED);
const docker: Launcher = (args, stdin) =>
  compose(args, stdin) ?? withAction("compose container", compose, CONTAINER_VALUED)(args, stdin);

const TABLE: ReadonlyArray<readonly [names: string, launcher: Launcher]> = [
  [SHELLS, shell],
  ["builtin busybox nohup unbuffer caffeinate corepack", plain()],
  ["setsid", (args) => ({ commands: [], ...plain()(args, undefined), hidesStatus: args[0]?.value === "-f" })],
  ["timeout gtimeout", plain("-s -k --signal --kill-after", 1)],
  [
    "sudo doas",
    (args) => withVariables(parseOptions(args, "-u -g -C -D -h -p -R -T -U --user --group", true).operands),
  ],
  ["env", env],
  ["cross-env", withVariables],
  ["xargs", xargs],
  ["find", find],
  ["exec", plain("-a")],
  ["nice", plain("-n --adjustment")],
  ["ionice", plain("-c -n")],
  ["stdbuf", plain("-i -o -e")],
  ["strace", plain("-e -o -p -s")],
  ["time", plain("-f -o --format --output")],
  ["xvfb-run", plain("-n -s -e -f --server-args")],
  ["command", (args) => (/^-p?[vV]/.test(args[0]?.value ?? "") ? { commands: [] } : plain()(args, undefined))],
  ["flock", flock],
  ["su", withScript],
  [
    "script",
    (args) => {
      const launch = withScript(args, undefined);
      return launch && { ...launch, hidesStatus: !launch.options?.has("-e --return") };
    },
  ],
  ["eval", (args) => ({ commands: [], script: joined(args) })],
  [
    "watch",
    (args) => ({ commands: [], script: joined(parseOptions(args, "-n --interval", true).operands), hidesStatus: true }),
  ],
  [
    "trap",
    (args) => {
      const [action] = parseOptions(args, "", true).operands;
      return { commands: [], script: action?.value === "-" ? undefined : action, hidesStatus: true };
    },
  ],
  ["npx pnpx bunx", packageRunner],
  ["npm pnpm yarn", packageManager],
  ["node nodejs tsx", node],
  ["bun", (args, stdin) => (/\.c?js$/.test(args[0]?.value ?? "") ? node : packageManager)(args, stdin)],
  ["python py", python],
  ["uvx", plain("-p --from --with --python")],
  [
    "uv poetry pipenv pdm hatch pipx",
    withAction("run", plain("-p --with --python --extra --group --project --package")),
  ],
  ["coverage", withAction("run", python)],
  ["conda mamba micromamba", withAction("run", plain("-n -p --name --prefix"))],
  ["direnv", withAction("exec", plain("", 1))],
  ["mise aws-vault op doppler infisical", withAction("exec x run", afterDashes)],
  ["dotenv dotenvx", afterDashes],
  ["bundle", withAction("exec", plain())],
  ["ssh", ssh],
  ["docker podman", docker],
  ["docker-compose", compose],
  ["kubectl", withAction("exec", inContainer, CONTAINER_VALUED)],
];

/** What a program with its arguments goes on to run; `undefined` if it is no launcher, or is not used as one. */
export function launchOf(words: readonly Arg[], stdin?: Arg): Launch | undefined {
  const [name, ...args] = words;
  if (!name) return undefined;
  const program = programName(name.value).replace(/^python[\d.]+$/, "python");
  const launcher = isWaymark(name.value) ? wrapperLaunch : TABLE.find(([names]) => among(program, names))?.[1];
  const launch = launcher?.(args, stdin);
  return launch && { ...launch, commands: launch.commands.filter((command) => command.length > 0) };
}

/** A launcher that we do not know must not hide a shell's script, or one of our own commands. */
export function guessLaunch(words: readonly Arg[]): Launch | undefined {
  const start = words.findIndex(({ value }, at) => {
    const next = words[at + 1]?.value ?? "";
    if (at === 0) return false;
    return isWaymark(value) ? /^[a-z]+$/.test(next) : among(programName(value), SHELLS) && /^-[a-z]*c$/.test(next);
  });
  return start < 0 ? undefined : { commands: [words.slice(start)] };
}
