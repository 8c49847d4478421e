// Whether a command is one that a rule names.
import { escapeRegExp } from "@x/core/internal";
import { gitWords } from "./git.ts";
import { isOfKind, TASK_RUNNERS } from "./kinds.ts";

/** A simple command that is about to run. */
export interface Running {
  words: readonly string[];
  /** The branch that is checked out where it runs. */
  branch?: string;
  /** The commands that its output is piped through. */
  pipedTo?: ReadonlyArray<readonly string[]>;
  /** The commands that launch it, as `uv run pytest` does `pytest`. */
  launchedBy?: ReadonlyArray<readonly string[]>;
}

/** A command or a pattern in one spelling, so that the two can be compared. */
export interface Command {
  line: string;
  program: string;
  /** Its words that are not options. */
  operands: string[];
  /** Each short option stands alone, so `-rf` is `-r` and `-f`. */
  options: string[];
  branch?: string;
  pipedTo: Command[];
  /** Its own words and those of its launchers, as they were written. */
  written: ReadonlyArray<readonly string[]>;
  /** What it may stand for, as `bash x.sh` does for `x.sh` and `yarn jest` for `jest`. */
  runs?: Command;
}

const NODE_MANAGERS = /^(?:npm|pnpm|yarn|bun)$/;
const NODE_ALIASES: Readonly<Record<string, string>> = { i: "install", t: "test", rm: "remove", uninstall: "remove" };
/** Options whose value could be taken for a task. */
const VALUED: ReadonlyArray<readonly [programs: RegExp, options: RegExp]> = [
  [NODE_MANAGERS, /^(?:-C|-F|-w|--prefix|--dir|--cwd|--filter|--workspace)$/],
  [/^go$/, /^-C$/],
];
const INTERPRETERS = /^(?:sh|bash|zsh|python|node|tsx|ruby)$/;
const DOES_NOTHING = ["--help", "--dry-run", "--version", "--abort", "--collect-only", "--no-run", "--listTests"];
/** To these programs, another's option is only text. */
const TAKES_TEXT = /^(?:[ef]?grep|rg|ag|echo|printf)$/;
/** Words that mean the same to a program, each with the spelling that is compared. */
const SYNONYMS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  rm: { "-R": "-r", "--recursive": "-r", "--force": "-f" },
  docker: { "--volumes": "-v", "--force": "-f" },
  make: { "-n": "--dry-run" },
  npm: { add: "install", "--global": "-g", "-v": "--version" },
};

function optionsIn(word: string): string[] {
  if (/^-[a-zA-Z]{2,3}$/.test(word)) return [...word.slice(1)].map((letter) => `-${letter}`);
  const [name = word] = word.split("=", 1);
  return name === word ? [word] : [name, word];
}

function operandsOf(program: string, args: readonly string[]): string[] {
  const valued = VALUED.find(([programs]) => programs.test(program))?.[1];
  const isValue = (at: number): boolean => valued?.test(args[at - 1] ?? "") ?? false;
  const operands = args.filter((word, at) => !/^[-+]/.test(word) && !isValue(at));
  if (program === "yarn" && operands[0] === "workspace") operands.splice(0, 2);
  if (TASK_RUNNERS.test(program) && /^run(?:-script)?$/.test(operands[0] ?? "") && operands.length > 1)
    operands.shift();
  if (NODE_MANAGERS.test(program) && operands[0]) operands[0] = NODE_ALIASES[operands[0]] ?? operands[0];
  return operands.map((word) => word.replace(/^\.\/(?=[^.])|(?<=.)\/$/g, ""));
}

function innerCommand(program: string, args: readonly string[], [first = ""]: readonly string[]): Command | undefined {
  const isScript = INTERPRETERS.test(program) && /\.\w+$/.test(first);
  const isTool = NODE_MANAGERS.test(program) && program !== "npm";
  const at = args.findIndex((word) => word === first || word === `./${first}`);
  return (isScript || isTool) && at >= 0 ? toCommand({ words: args.slice(at) }) : undefined;
}

/** `isPattern` is for a rule's own words, to which nothing that a command implies is added. */
export function toCommand({ words, branch, pipedTo = [], launchedBy = [] }: Running, isPattern = false): Command {
  const [first = "", ...rest] = words[0] === "docker-compose" ? ["docker", "compose", ...words.slice(1)] : words;
  const hasProgram = !first.startsWith("-");
  const program = hasProgram
    ? first.replace(/^.*[\\/]|\.(?:exe|cmd)$|(?<=\w)@[\w.]+$/g, "").replace(/^(pip|python)[\d.]+$/, "$1")
    : "";
  const given = hasProgram ? rest : words;
  const args = program === "git" ? gitWords(given, branch, isPattern) : given;
  // A word with a space in it is a message or a script, and no part of what is asked for.
  const plain = args.filter((word) => !/\s/.test(word));
  const inOneSpelling = (word: string): string =>
    (Object.hasOwn(SYNONYMS[program] ?? {}, word) && SYNONYMS[program]?.[word]) || word;
  const operands = operandsOf(program, plain).map(inOneSpelling);
  return {
    line: words.filter((word) => !/\s/.test(word)).join(" "),
    program,
    operands,
    options: plain
      .filter((word) => word.startsWith("-"))
      .flatMap(optionsIn)
      .map(inOneSpelling),
    runs: innerCommand(program, plain, operands),
    branch,
    pipedTo: pipedTo.map((stage) => toCommand({ words: stage }, isPattern)),
    written: [words, ...launchedBy],
  };
}

/** Whether a command or its launcher has these very words. An exception tells apart spellings that are otherwise one. */
export function isWrittenAs(text: string, { written }: Command): boolean {
  const [program = "", ...rest] = text.trim().split(/\s+/);
  const nameOf = (word = ""): string => word.replace(/^.*[\\/]/, "");
  return written.some((words) => {
    const has = (wanted: string): boolean =>
      words.some((word) => fitsWord(wanted, word) || word.startsWith(`${wanted}=`));
    return (program.startsWith("-") ? has(program) : nameOf(words[0]) === nameOf(program)) && rest.every(has);
  });
}

/** A rule's command as one test for each of its alternatives. */
export function compileCommand(text: string): (command: Command) => boolean {
  const alternatives = text.split(/\s+or\s+/).map((alternative) => {
    const [, written = alternative, branch] = /^(.*\S)\s+on\s+(\S+)$/.exec(alternative) ?? [];
    const stages = written.split("|").map((stage) => stage.split(/\s+/).filter((word) => word && word !== "*"));
    const [words = [], ...pipedTo] = stages.map((stage) => stage.map((word) => word.replace(/^(["'])(.*)\1$/, "$2")));
    return toCommand({ words, branch, pipedTo }, true);
  });
  return (command) =>
    alternatives.some(
      (pattern) => fits(pattern, command) || (command.runs !== undefined && fits(pattern, command.runs)),
    );
}

function fitsWord(wanted: string, word: string): boolean {
  if (wanted === word || !wanted.includes("*")) return wanted === word;
  return new RegExp(`^${wanted.split("*").map(escapeRegExp).join(".*")}$`).test(word);
}

function fits(pattern: Command, command: Command): boolean {
  const { program, operands, options, branch, pipedTo } = pattern;
  const isKind = program.startsWith("any:");
  if (isKind ? !isOfKind(program.slice(4), command) : program !== "" && program !== command.program) return false;
  if (program === "" && TAKES_TEXT.test(command.program)) return false;
  if (branch && !fitsWord(branch, command.branch ?? "")) return false;
  // A rule about `git stash` is not about `git stash list`, whereas one about `git` or `git remote -v` means all that it says.
  const sparesLists = isKind || (operands.length === 1 && options.length === 0);
  const isAdded = (option: string): boolean => command.options.includes(option) && !options.includes(option);
  if (DOES_NOTHING.some(isAdded) || (sparesLists && isAdded("--list"))) return false;
  // `git stash push` is no `git push`, and `npm help install` installs nothing.
  const [subcommand] = program === "git" || NODE_MANAGERS.test(program) ? operands : [];
  if (subcommand && !fitsWord(subcommand, command.operands[0] ?? "")) return false;
  // A value may stand in its option's word, or in the next.
  const values = command.options.flatMap((option) => option.split("=").slice(1));
  const has = (wanted: string, words: readonly string[]): boolean => words.some((word) => fitsWord(wanted, word));
  const hasOption = (option: string): boolean =>
    has(option, command.options) || (option.includes("=") && has(option.replace(/^[^=]*=/, ""), command.operands));
  const pushesAll = subcommand === "push" && command.options.includes("--all");
  return (
    (pushesAll || operands.every((operand) => has(operand, command.operands) || has(operand, values))) &&
    options.every(hasOption) &&
    pipedTo.every((stage) => command.pipedTo.some((each) => fits(stage, each)))
  );
}
