/** What a simple command is for: showing text that was asked for, checking the project, neither, or nothing to speak of. */
export type Role = "read" | "check" | "other" | "neutral";

const NEUTRAL = /^(?:cd|pushd|popd|echo|printf|export|set|unset|source|\.|pwd|true|:|)$/;
const READERS =
  /^(?:z?cat|bat|head|tail|[efz]?grep|rg|ag|ack|sed|g?awk|jq|yq|nl|less|more|tac|cut|sort|uniq|wc|diff|ls|tree|find|fd|man|column|xxd|od|hexdump|strings|type)$/;
const GIT_READERS = /^(?:diff|show|log|blame|grep|status|ls-files|ls-tree|cat-file|shortlog|reflog|range-diff|branch)$/;
const CHECKERS =
  /^(?:vitest|jest|mocha|ava|tap|tsc|tsgo|vue-tsc|eslint|biome|oxlint|playwright|pytest|py\.test|unittest|tox|nox|mypy|pyright|ruff|flake8|pylint|g?make|ninja|cmake|ctest|meson|bazel|mvnw?|gradlew?|sbt|gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|javac|rustc|rspec|rubocop|rake|phpunit|phpstan|shellcheck|golangci-lint|xcodebuild|msbuild)$/;
const TASK_RUNNERS =
  /^(?:npm|pnpm|yarn|bun|deno|cargo|go|dotnet|swift|mix|zig|dart|flutter|turbo|nx|just|task|composer|stack|cabal|docker|vite|next)$/;
const CHECK_TASK =
  /^(?:t|test|tests|build|check|lint|typecheck|type-check|verify|vet|clippy|nextest|compile|e2e)(?:$|[:-])/;
const LAUNCHERS = /^(?:env|time|nice|nohup|timeout|stdbuf|command|exec|sudo|xargs|npx|bunx|pnpx|uvx|cross-env)$/;

/** A program's name without its folder or a Windows ending. */
export function programName(word: string): string {
  return word.replace(/^.*[\\/]/, "").replace(/\.(?:exe|cmd|bat|[cm]?js)$/i, "");
}

/** The command that a launcher such as `env`, `npx` or `python -m` goes on to run. */
export function unwrap(argv: readonly string[]): readonly string[] {
  const name = programName(argv[0] ?? "");
  const from = (start: number): readonly string[] => {
    const at = argv.findIndex((word, index) => index >= start && !/^-|^\w+=|^[\d.]+[smh]?$/.test(word));
    return at < 0 ? argv : unwrap(argv.slice(at));
  };
  if (LAUNCHERS.test(name)) return from(1);
  if (/^(?:python[\d.]*|py)$/.test(name) && argv[1] === "-m") return from(2);
  if (/^(?:uv|poetry|pipenv|pdm|hatch) run$|^(?:bundle|pnpm|npm|yarn) (?:exec|dlx)$/.test(`${name} ${argv[1]}`))
    return from(2);
  return argv;
}

export function roleOf(command: readonly string[]): Role {
  const [program = "", ...args] = unwrap(command);
  const name = programName(program);
  if (NEUTRAL.test(name)) return "neutral";
  if (args.includes("--help") || args.includes("--version")) return "read";
  if (READERS.test(name)) return "read";
  if (name === "git") {
    const action = args.find((word, at) => !word.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
    return GIT_READERS.test(action ?? "") ? "read" : "other";
  }
  if (name === "gh" && /^(?:view|diff|list)$/.test(args[1] ?? "") && args[0] !== "run") return "read";
  // Our own answers are already bounded.
  if (name === "waymark" || (name === "node" && programName(args[0] ?? "") === "waymark")) return "read";
  if (CHECKERS.test(name) || /^(?:run[-_]?)?(?:tests?|build|check|lint)(?:\.\w+)?$/.test(name.replace(/^test$/, "")))
    return "check";
  if (name === "node") return args.includes("--test") || CHECKERS.test(programName(args[0] ?? "")) ? "check" : "other";
  const words = args.filter((word) => !word.startsWith("-")).slice(0, 4);
  if (/^(?:cargo|go|dotnet|docker)$/.test(name)) return CHECK_TASK.test(words[0] ?? "") ? "check" : "other";
  const installs = /^(?:install|i|add|remove|view|info|why|ls)$/.test(words[0] ?? "");
  return TASK_RUNNERS.test(name) && !installs && words.some((word) => CHECK_TASK.test(word) || CHECKERS.test(word))
    ? "check"
    : "other";
}
