import { holdsSettings, kindOfFile } from "@x/core/internal";
import { among, programName } from "@x/core/launchers";

/** What a simple command is for: showing text that was asked for, checking the project, neither, or nothing to speak of. */
export type Role = "read" | "check" | "other" | "neutral";

const NEUTRAL = /^(?:cd|pushd|popd|echo|printf|export|set|unset|source|\.|pwd|true|:|test|\[|)$/;
const READERS =
  /^(?:z?cat|bat|head|tail|[efz]?grep|rg|ag|ack|sed|g?awk|jq|yq|nl|less|more|tac|cut|sort|uniq|wc|diff|ls|tree|find|fd|man|column|xxd|od|hexdump|strings|type)$/;
const GIT_READERS = /^(?:diff|show|log|blame|grep|status|ls-files|ls-tree|cat-file|shortlog|reflog|range-diff|branch)$/;
const CHECKERS =
  /^(?:vitest|jest|mocha|ava|tap|tsc|tsgo|vue-tsc|eslint|biome|oxlint|playwright|pytest|py\.test|unittest|tox|nox|mypy|pyright|ruff|flake8|pylint|g?make|ninja|cmake|ctest|meson|bazel|mvnw?|gradlew?|sbt|gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|javac|rustc|rspec|rubocop|rake|phpunit|phpstan|shellcheck|golangci-lint|xcodebuild|msbuild)$/;
const TASK_RUNNERS =
  /^(?:npm|pnpm|yarn|bun|deno|cargo|go|dotnet|swift|mix|zig|dart|flutter|turbo|nx|just|task|composer|stack|cabal|docker|vite|next)$/;
const CHECK_TASK =
  /^(?:t|test|tests|build|check|lint|typecheck|type-check|verify|vet|clippy|nextest|compile|e2e)(?:$|[:-])/;
/** Programs that pass text on, print a fixed fact or set the shell up. Their failure is no result of the line's. */
const PLAIN_FILTERS = `cat tee head tail grep egrep fgrep rg sed awk gawk jq yq cut sort uniq wc tr nl tac rev column fold fmt paste
  less more ts echo printf true : cd pushd popd pwd export set unset local declare readonly read shift break continue umask
  shopt sleep date seq yes nproc dirname basename uname whoami`;
/** Programs that prepare files or the shell for another command, or clean up after it. */
const SET_UP = `mktemp mkdir rmdir rm cp mv ln touch chmod chown source . trap ulimit realpath readlink which command type
  hostname id getconf printenv tput clear ls find stat kill nvm`;

const nameOf = (word: string): string => programName(word).replace(/\.[cm]?js$/, "");

/** Whether nothing is lost when this command's status is hidden. A filter that is asked for a yes or no is a test. */
export function isPlainFilter([program = "", ...args]: readonly string[]): boolean {
  const name = programName(program);
  const has = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  if (/grep$|^rg$/.test(name) && has(/^-[a-zA-Z]*q[a-zA-Z]*$|^--quiet$/)) return false;
  if (/^[jy]q$/.test(name) && has(/^-[a-zA-Z]*e[a-zA-Z]*$|^--exit-status$/)) return false;
  if (/awk$/.test(name) && has(/\bexit\s*[^\s;}]|\bsystem\b/)) return false;
  return among(name, PLAIN_FILTERS) && (name === program || /^(?:\/usr)?\/bin\//.test(program));
}

/** Whether a command only prepares for another, so that its failure would show in the other's status. */
export function isSetUp([program = "", ...args]: readonly string[]): boolean {
  if (program === "git")
    return !args.some((word) => /^(?:--exit-code|--quiet|--check|grep|fsck|verify-\w+)$/.test(word));
  const onlyTellsVersion = args.length === 1 && /^(?:--version|-v|-V|version)$/.test(args[0] ?? "");
  return among(program, SET_UP) || onlyTellsVersion;
}

/** Whether a command passes on only some of the lines that it is given. */
export function selectsLines([program = "", ...args]: readonly string[]): boolean {
  return among(program, "head tail grep egrep fgrep rg jq yq awk") || (program === "sed" && args.includes("-n"));
}

/** The role of a program with its arguments. Launchers are already taken off. */
export function roleOf([program = "", ...args]: readonly string[]): Role {
  const name = nameOf(program);
  if (NEUTRAL.test(name) && (name !== "test" || name === program)) return "neutral";
  if (args.includes("--help") || args.includes("--version")) return "read";
  if (READERS.test(name)) return "read";
  if (name === "git") {
    const action = args.find((word, at) => !word.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
    return GIT_READERS.test(action ?? "") ? "read" : "other";
  }
  if (name === "gh" && /^(?:view|diff|list)$/.test(args[1] ?? "") && args[0] !== "run") return "read";
  // Our own answers are already bounded.
  if (name === "waymark" || (name === "node" && nameOf(args[0] ?? "") === "waymark")) return "read";
  if (CHECKERS.test(name) || /^(?:run[-_]?)?(?:tests?|build|check|lint|ci)(?:\.\w+)?$/.test(name)) return "check";
  if (among(name, "sh bash python python3 ruby") && args[0] && !args[0].startsWith("-")) {
    return roleOf([`./${nameOf(args[0])}`]) === "check" ? "check" : "other";
  }
  if (name === "node") return args.includes("--test") || CHECKERS.test(nameOf(args[0] ?? "")) ? "check" : "other";
  const words = args.filter((word) => !word.startsWith("-")).slice(0, 4);
  if (/^(?:cargo|go|dotnet|docker)$/.test(name)) return CHECK_TASK.test(words[0] ?? "") ? "check" : "other";
  const installs = /^(?:install|i|add|remove|view|info|why|ls)$/.test(words[0] ?? "");
  return TASK_RUNNERS.test(name) && !installs && words.some((word) => CHECK_TASK.test(word) || CHECKERS.test(word))
    ? "check"
    : "other";
}

/** The operands of a reading command that are not a pattern, a script or a number. */
function operandsOf([program = "", ...args]: readonly string[]): string[] {
  const operands = args.filter((word) => !word.startsWith("-") && !/^[+\d,]*$/.test(word));
  // These can print any file of the repository or the folder, whatever they name.
  const isOpenEnded = among(program, "git gh") || searchesFolders([program, ...args]);
  const files = among(program, "grep egrep fgrep rg sed awk jq yq git") ? operands.slice(1) : operands;
  return isOpenEnded && files.length === 0 ? ["."] : files;
}

/** The files that reading commands name, for masking. A folder or an unknown word counts as a file of no known kind. */
export function namedFiles(commands: ReadonlyArray<readonly string[]>): string[] {
  const names = commands.flatMap(operandsOf).map((path) => path.replace(/^.*[\\/]|::.*$/g, "").slice(-100));
  return [...new Set(names)].slice(0, 50);
}

/** Of the paths that a command is given, those whose text bears on masking: settings, and source if it prints files. */
export function pathsToConsult(paths: readonly string[], isReading: boolean): string[] {
  return paths.filter((path) => holdsSettings(path) || (isReading && kindOfFile(path) === "source")).slice(0, 200);
}

/** Whether a search of folders is asked to leave the files' names out. */
export function dropsFileNames(words: readonly string[]): boolean {
  return searchesFolders(words) && words.some((word) => /^-[a-zA-Z]*[hI][a-zA-Z]*$|^--no-filename$/.test(word));
}

export function searchesFolders([program = "", ...args]: readonly string[]): boolean {
  if (program === "git") return args.includes("grep");
  return (
    among(program, "rg ag ack") || (/grep$/.test(program) && args.some((word) => /^-\w*[rR]|^--recursive/.test(word)))
  );
}
