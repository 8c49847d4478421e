import { isWaymark } from "@x/core/shell";
import { namedOutputs, parseOptions } from "../options.ts";
import { type Arg, among, changing, destructive, each, type Rule, readOnly, unknown, writing } from "../rule.ts";
import { filesOfInlineCode } from "./inline-code.ts";
import { isDryRun } from "./tools.ts";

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
  const publishes = among(action?.value, "publish unpublish") && !isDryRun(args) && args.at(-1)?.value !== "--help";
  if (publishes) return destructive("changes a public registry for good");
  if (among(action?.value, "ls list why explain root prefix view info outdated")) return readOnly();
  const installs = among(action?.value, "install i ci add remove rm uninstall update upgrade link init version pack");
  return installs
    ? writing("changes the project's packages")
    : unknown("runs a project's script, which can do anything");
};

const node: Rule = (args, { launch, stdin }) => {
  const startsUs = launch?.options?.only("--no-warnings --enable-source-maps --no-deprecation --max-old-space-size");
  return startsUs || asksVersion(args, "--version -v")
    ? readOnly()
    : { ...RUNS_CODE, ...filesOfInlineCode(args, stdin) };
};

const interpreter: Rule = (args, { stdin }) =>
  asksVersion(args) ? readOnly() : { ...RUNS_CODE, ...filesOfInlineCode(args, stdin) };

// What follows `-i` in its word is a suffix for backups, and no further option.
const editsInPlace = (args: Arg[]): boolean => args.some(({ value }) => /^-[0-9alnpw]*i/.test(value));

const perl: Rule = (args) => {
  if (asksVersion(args, "--version -v")) return readOnly();
  const options = parseOptions(
    args.filter(({ value }) => !/^-\w*i\W/.test(value)),
    "-e -E",
  );
  const files = options.operands.slice(options.has("-e -E") ? 0 : 1);
  return { ...RUNS_CODE, writes: editsInPlace(args) ? changing(files) : [], opens: files.map((path) => ({ path })) };
};

export const TOOLCHAINS: Record<string, Rule> = {
  ...each("npx pnpx bunx", packageRunner),
  ...each("npm pnpm yarn", packageManager),
  ...each("node nodejs tsx", node),
  bun: (args, call) => (/\.c?js$/.test(args[0]?.value ?? "") ? node : packageManager)(args, call),
  ...each("python python3 php", interpreter),
  ...each("deno java javac rustc gcc g++ cc clang make cmake tsc mvn pytest", (args) =>
    asksVersion(args) ? readOnly() : { ...RUNS_CODE, writes: namedOutputs(args) },
  ),
  perl,
  ruby: (args, call) => (editsInPlace(args.slice(0, 2)) ? perl : interpreter)(args, call),
};
