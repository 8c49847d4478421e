// The kinds of command that a rule can name without knowing the project's tools, as `any:tests` does.
import type { Command } from "./commands.ts";

/** Programs whose first words name a task or an action. */
export const TASK_RUNNERS =
  /^(?:npm|pnpm|yarn|bun|deno|make|just|mise|task|turbo|nx|lerna|cargo|go|dotnet|mvnw?|gradlew?|sbt|mix|rake|rails|composer|swift|flutter|dart|zig|bazel|stack|cabal|hatch|poetry|uv|pdm|poe|biome|ruff|playwright|manage\.py|django|django-admin|changeset|fly|flyctl|vercel|netlify|wrangler|firebase|serverless|cdk|sam|cap)$/;

/** As in `mvn clean test`. */
const TAKES_MANY_TASKS = /^(?:make|mvnw?|gradlew?|sbt|rake|nx|turbo)$/;

/** Maven and Gradle run the tests on the way to their later tasks, unless told to skip them. */
const TESTS_ON_THE_WAY = /^(?:mvn|gradle)w?$/;
const SKIPS_TESTS = / (?:-D(?:skipTests|maven\.test\.skip)(?:=true)?|(?:-x|--exclude-task) \S*test)(?: |$)/;

interface CommandKind {
  /** A word of a task's or a script's name, as in `test:unit` or `run-tests.sh`. */
  task: RegExp;
  /** Programs that do this job by themselves. */
  programs?: RegExp;
}

const KINDS: Readonly<Record<string, CommandKind>> = {
  tests: {
    task: /^(?:tests?|specs?|nextest|verify)$/,
    programs: /^(?:pytest|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|gotestsum|bats|prove)$/,
  },
  lint: {
    task: /^(?:lint|clippy|vet|check)$/,
    programs: /^(?:eslint|oxlint|stylelint|flake8|pylint|rubocop|golangci-lint|staticcheck|shellcheck|pre-commit)$/,
  },
  format: {
    task: /^(?:fmt|format|prettier|spotless\w*)$/,
    programs: /^(?:prettier|black|gofmt|gofumpt|goimports|rustfmt|clang-format|dprint|pre-commit)$/,
  },
  types: { task: /^(?:typecheck|types?|tsc|check)$/, programs: /^(?:tsc|vue-tsc|mypy|pyright)$/ },
  build: { task: /^(?:build|compile|assemble)$/, programs: /^(?:tsc|ninja|xcodebuild)$/ },
  publish: { task: /^publish$/, programs: /^twine$/ },
  deploy: { task: /^deploy$/ },
  release: { task: /^(?:release|publish)$/, programs: /^(?:goreleaser|semantic-release)$/ },
};

/** The names that can follow `any:`. */
export const COMMAND_KINDS: readonly string[] = [...Object.keys(KINDS), "install", "task"];

/** The task that a command runs: a runner's operand, or the name of a script. */
function tasksOf({ program, operands, line }: Command): string[] {
  if (TAKES_MANY_TASKS.test(program)) return operands.map((task) => task.replace(/^:(?:.*:)?/, ""));
  if (TASK_RUNNERS.test(program)) return operands.slice(0, 1);
  if (/^(?:sh|bash|python|node|php)$/.test(program)) {
    const [script = "", action = ""] = operands;
    return /(?:manage\.py|artisan)$/.test(script) ? [action] : [script.replace(/^.*\//, "")];
  }
  return /^\S*\//.test(line) ? [program] : [];
}

/** Whether a command adds a named package. A bare `npm install` only fetches what the project already has. */
function addsPackage({ program, operands, options }: Command): boolean {
  const [action = "", name = "."] = program === "uv" && operands[0] === "pip" ? operands.slice(1) : operands;
  const isManager = /^(?:npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|cargo|go|gem|bundle|composer)$/.test(program);
  return isManager && /^(?:install|add|get|require)$/.test(action) && name !== "." && !options.includes("-r");
}

export function isOfKind(name: string, command: Command): boolean {
  if (name === "task") return TASK_RUNNERS.test(command.program);
  if (name === "install") return addsPackage(command);
  const kind = KINDS[name];
  if (!kind) return false;
  if (name === "tests" && command.program === "node") return command.options.includes("--test");
  if (name === "tests" && TESTS_ON_THE_WAY.test(command.program)) {
    if (SKIPS_TESTS.test(command.line)) return false;
    const later = command.program.startsWith("mvn") ? /^(?:package|install)$/ : /^(?:check|build)$/;
    if (tasksOf(command).some((task) => later.test(task))) return true;
  }
  if (kind.programs?.test(command.program)) return true;
  const isScript = (task: string): boolean => /\.\w+$/.test(task);
  // `test:e2e` and `lint-fix` are of the kind that they start with, whereas a script may be `run-tests.sh`.
  const wordsOf = (task: string): string[] => task.split(/[:_.-]/).slice(0, isScript(task) ? undefined : 1);
  return tasksOf(command).some((task) => wordsOf(task).some((word) => kind.task.test(word)));
}
