import { isWaymark } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, among, destructive, each, type Rule, readOnly, unknown, writing } from "../rule.ts";

const asksVersion = (args: Arg[], flags = "--version"): boolean => args.length === 1 && among(args[0]?.value, flags);
const RUNS_CODE = unknown("runs code, which can do anything");

/** `npx` and its kind. They may download what they run, unless that is Waymark, which is running this review. */
const packageRunner: Rule = (_, { launch }) => {
  const name = launch?.commands[0]?.[0]?.value ?? "";
  const isOurs = isWaymark(name) && !name.includes("@") && launch?.options?.only("-y --yes --no --no-install");
  return isOurs ? readOnly() : unknown("may download and run a package");
};

const packageManager: Rule = (args, call) => {
  if (call.launch) return packageRunner(args, call);
  if (asksVersion(args, "--version -v")) return readOnly();
  const [action] = parseOptions(args, "-C -F --dir --filter --prefix --cwd", true).operands;
  if (among(action?.value, "publish unpublish")) return destructive("changes a public registry for good");
  if (among(action?.value, "ls list why explain root prefix")) return readOnly();
  const installs = among(action?.value, "install i ci add remove rm uninstall update upgrade link init version pack");
  return installs
    ? writing("changes the project's packages")
    : unknown("runs a project's script, which can do anything");
};

const node: Rule = (args, { launch }) => {
  const startsUs = launch?.options?.only("--no-warnings --enable-source-maps --no-deprecation --max-old-space-size");
  return startsUs || asksVersion(args, "--version -v") ? readOnly() : RUNS_CODE;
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
  bun: (args, call) => (/\.c?js$/.test(args[0]?.value ?? "") ? node : packageManager)(args, call),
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
