import { parseOptions } from "../options.ts";
import {
  type Arg,
  among,
  destructive,
  each,
  exact,
  type Judgement,
  type Rule,
  readOnly,
  unknown,
  writing,
} from "../rule.ts";
import { isWaymark } from "./waymark.ts";

const asksVersion = (args: Arg[], flags = "--version"): boolean => args.length === 1 && among(args[0]?.value, flags);
const RUNS_CODE = unknown("runs code, which can do anything");

/** `npx` and its kind. They may download what they run, unless that is Waymark, which is running this review. */
function packageRunner(args: Arg[]): Judgement {
  const options = parseOptions(args, "-p -c --package --call --prefix --registry", true);
  const [first, ...rest] = options.operands;
  const own = unknown("may download and run a package");
  const [script] = options.values("-c --call");
  if (script || !first) return { ...own, script };
  const argv = rest[0]?.value === "--" ? [first, ...rest.slice(1)] : options.operands;
  const ours = isWaymark(first.value) && !first.value.includes("@") && options.only("-y --yes --no --no-install");
  return { ...(ours ? readOnly() : own), runs: [argv] };
}

const packageManager: Rule = (args) => {
  if (asksVersion(args, "--version -v")) return readOnly();
  const options = parseOptions(args, "-C -F --dir --filter --prefix --cwd", true);
  const [action, ...rest] = options.operands;
  if (among(action?.value, "exec dlx x")) return packageRunner(rest);
  if (action && isWaymark(action.value)) return packageRunner(options.operands);
  if (action?.value === "run" && isWaymark(rest[0]?.value ?? "")) return packageRunner(rest);
  if (among(action?.value, "publish unpublish")) return destructive("changes a public registry for good");
  if (among(action?.value, "ls list why explain root prefix")) return readOnly();
  const installs = among(action?.value, "install i ci add remove rm uninstall update upgrade link init version pack");
  return installs
    ? writing("changes the project's packages")
    : unknown("runs a project's script, which can do anything");
};

const node: Rule = (args) => {
  if (asksVersion(args, "--version -v")) return readOnly();
  const options = parseOptions(args, "-e -p -r -C --eval --print --require --import --loader --env-file", true);
  const [script, ...rest] = options.operands;
  if (!script || !isWaymark(script.value) || options.has("-e -p --eval --print")) return RUNS_CODE;
  const plain = options.only("--no-warnings --enable-source-maps --no-deprecation --max-old-space-size");
  return { ...(plain ? readOnly() : RUNS_CODE), runs: [[script.exact ? script : exact("waymark"), ...rest]] };
};

/** A tool with subcommands, judged by its first few operands. */
function tool(verbs: { reads?: string; writes?: string; destroys?: string }): Rule {
  return (args) => {
    const options = parseOptions(args, "-n -f -C --namespace --context --profile --region");
    const words = options.operands.slice(0, 3).map((arg) => arg.value);
    const destroys = (word: string): boolean => among(word.split("-")[0], verbs.destroys ?? "");
    if (words.some(destroys)) return destructive("deletes or publishes something outside the workspace");
    if (asksVersion(args, "--version version")) return readOnly();
    if (among(words[0], verbs.reads ?? "") && options.only("-a --all -q")) return options.unlessOpen(readOnly());
    return among(words[0], verbs.writes ?? "") ? writing("builds or installs") : unknown("is not known to only read");
  };
}

export const TOOLCHAINS: Record<string, Rule> = {
  ...each("npx pnpx bunx", packageRunner),
  ...each("npm pnpm yarn", packageManager),
  ...each("node nodejs tsx", node),
  bun: (args, stdin) => (/\.js$/.test(args[0]?.value ?? "") ? node : packageManager)(args, stdin),
  ...each("python python3 ruby php deno java javac rustc gcc g++ cc clang make cmake tsc mvn pytest", (args) =>
    asksVersion(args) ? readOnly() : RUNS_CODE,
  ),
  perl: (args) => (asksVersion(args, "--version -v") ? readOnly() : RUNS_CODE),
  ...each("pip pip3", tool({ reads: "list show freeze", writes: "install uninstall" })),
  ...each("docker podman", tool({ reads: "ps images logs inspect", destroys: "rm rmi prune kill" })),
  ...each("aws gcloud az gsutil gh", tool({ destroys: "delete rm rb terminate destroy" })),
  ...each("terraform tofu pulumi", tool({ destroys: "destroy apply up" })),
  ...each("kubectl helm", tool({ reads: "get describe logs list status", destroys: "delete drain uninstall" })),
  go: tool({ reads: "env", writes: "build install get mod fmt" }),
  cargo: tool({ writes: "build check add install fmt clean", destroys: "publish yank" }),
};
