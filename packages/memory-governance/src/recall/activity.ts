// The records that bear on what an agent is doing: the files that it touches and the commands that it runs.
import { isAnchoredIn, searchTerms } from "@x/core/internal";
import { clausesOf, pathsIn } from "../english/clauses.ts";
import { rivalsOf } from "../english/vocabulary.ts";
import type { MemoryRecord } from "../record/record.ts";
import { matchesPath } from "../record/scope.ts";

/** What an agent is about to do, or has just seen. Files are given from the root with `/`. */
export interface Activity {
  reads?: readonly string[];
  writes?: readonly string[];
  /** Simple commands, each as its words or as a line that is split at spaces. */
  commands?: ReadonlyArray<string | readonly string[]>;
  /** The output of a command that failed. */
  error?: string;
}

/** A record that bears on an activity. */
export interface Triggered {
  record: MemoryRecord;
  /** The file or command that brought it up. Absent for an error. */
  cause?: string;
  /** It is a prohibition, and the activity may break it. */
  forbids: boolean;
}

/** A command, reduced to what matching needs. */
interface Command {
  line: string;
  words: string[];
  terms: Set<string>;
  program: string;
  /** The terms of the program and its subcommands. */
  verbs: string[];
}

interface Triggers {
  isProhibition: boolean;
  /** Paths that the claim names. */
  named: string[];
  noWriting: string[];
  noReading: string[];
  forbidsReading: boolean;
  /** The terms of each thing that it rules out. */
  noRunning: string[][];
  /** The steps that it is about, as `push` is in "run the tests before pushing". */
  steps: string[];
}

const WRITING =
  /^(?:\w+ly |hand.)?(?:edit|modif|chang|touch|writ|overwrit|delet|remov|updat|alter|renam|creat|add|put|use)/i;
const READING = /^(?:\w+ or )?(?:read|open|cat\b|print|look|view|access)/i;
const CONDITION = /\s(?:without|unless|until|before|except|when|if|while)\s.*/i;
const FILLER =
  /\b(?:run(?:ning)?|us(?:e|ing)|call(?:ing)?|execute|directly|manually|yourself|straight|ever|anything|command|branch|flag|here|(?:in )?this (?:repo|project))\b/gi;
const STEP = /\b(?:before|when|whenever|after) (?:(?:you|we|every|each|any|a) )?(\w+)/gi;
const STEPS = /^(?:commit|push|merg|rebas|publish|deploi|releas|instal|migrat|tag)$/;
const CHOOSES = /^(?:(?:please|always|only|we) )*(?:use|run|prefer|install)\b/i;
const MAX_VERBS = 3;

const known = /* @__PURE__ */ new WeakMap<MemoryRecord, Triggers>();

/** A clause that quotes commands forbids those; any other forbids a command that has all its words. */
function forbiddenCommands(clause: string): string[][] {
  const quoted = /^(?:(?:run|use|call|execute)\w* )?`/i.test(clause) ? [...clause.matchAll(/`([^`]+)`/g)] : [];
  const parts = quoted.length > 0 ? quoted.map(([, code = ""]) => code) : clause.replace(FILLER, " ").split(/\bn?or\b/);
  // One word is a program only if the clause treats it as one.
  const namesProgram = quoted.length > 0 || /^(?:run|us|call|execut)/i.test(clause);
  const isCommand = ([first = "", second]: string[]): boolean =>
    second !== undefined || namesProgram || STEPS.test(first) || rivalsOf(first).length > 0;
  return parts
    .filter((part) => !/[(*]|^\s*\./.test(part))
    .map(commandTerms)
    .filter(isCommand);
}

/** Short flags are kept as they are written, since `-d` is not `-D`. */
function commandTerms(text: string): string[] {
  return text
    .split(/[\s`]+/)
    .flatMap((word) =>
      /^-[a-zA-Z]{1,3}$/.test(word) ? [...word.slice(1)].map((flag) => `-${flag}`) : searchTerms(word),
    );
}

function triggersOf(record: MemoryRecord): Triggers {
  const cached = known.get(record);
  if (cached) return cached;
  const { claim } = record;
  const denials = clausesOf(claim).filter(({ forbidden }) => forbidden);
  const clauses = denials.flatMap(({ forbidden, isContrast }) => (isContrast ? [] : forbidden.replace(CONDITION, "")));
  // "Use pnpm, not npm" rules a command out. "Amounts are in cents, not dollars" rules out nothing that we can see.
  const contrasts = denials.flatMap(({ forbidden, isContrast }) =>
    isContrast && CHOOSES.test(claim) ? forbidden : [],
  );
  const noRunning = [...clauses, ...contrasts].flatMap(forbiddenCommands).filter((terms) => terms.length > 0);
  const steps = [...claim.matchAll(STEP)].flatMap(([, word = ""]) => searchTerms(word));
  const triggers = {
    isProhibition: clauses.length > 0,
    // A folder at the top, such as src/, is named by too much to mean anything.
    named: pathsIn(claim).filter((path) => !/^[^/]+\/\**$|^\*\.\w+$/.test(path)),
    noWriting: clauses.filter((clause) => WRITING.test(clause)).flatMap(pathsIn),
    noReading: clauses.filter((clause) => READING.test(clause)).flatMap(pathsIn),
    forbidsReading: clauses.some((clause) => READING.test(clause)),
    noRunning,
    steps: [...steps, ...noRunning.map(([first = ""]) => first)].filter((term) => STEPS.test(term)),
  };
  known.set(record, triggers);
  return triggers;
}

function toCommand(given: string | readonly string[]): Command {
  const all = typeof given === "string" ? given.trim().split(/\s+/) : given;
  const program = (all[0] ?? "").replace(/^.*[\\/]/, "");
  // A word with a space in it is a message or a script, and no part of what is asked for.
  const words = [program, ...all.slice(1).filter((word) => !/\s/.test(word))];
  const plain = words.filter((word) => /^[a-z][\w:-]*$/i.test(word));
  const terms = new Set(commandTerms(words.join(" ")));
  if (terms.has("-f")) terms.add("forc");
  const isText = /^(?:echo|printf|grep|rg|ls|cat|find|man|which)$/.test(program);
  const verbs = plain.slice(0, isText ? 1 : MAX_VERBS).flatMap((word) => searchTerms(word)[0] ?? []);
  return { line: words.join(" "), words, terms, program: searchTerms(program).join(), verbs };
}

/** Whether a command has a pattern's program, and then its other words in any order. */
function fits(pattern: string, { words }: Command): boolean {
  const [program = "", ...rest] = pattern.split(/\s+/).filter((word) => word !== "*");
  const starts = program.startsWith("-") ? words.includes(program) : words[0] === program.replace(/^.*[\\/]/, "");
  return starts && rest.every((word) => words.includes(word));
}

function breaks(terms: readonly string[], command: Command): boolean {
  if (!terms.every((term) => command.terms.has(term))) return false;
  if (terms.length > 1) return terms.some((term) => command.verbs.includes(term) || term === "verifi");
  const [only = ""] = terms;
  return only === command.program || (STEPS.test(only) && command.verbs.includes(only));
}

function byCommand(record: MemoryRecord, command: Command): Triggered | undefined {
  const { isProhibition, noRunning, steps } = triggersOf(record);
  const isNamed = record.when?.commands?.some((pattern) => fits(pattern, command)) ?? false;
  const forbids = (isNamed && isProhibition) || noRunning.some((terms) => breaks(terms, command));
  const bears = forbids || isNamed || steps.some((step) => command.verbs.includes(step));
  return bears ? { record, cause: command.line, forbids } : undefined;
}

/** A path in a sentence may be given from any folder, as "package.json" is. */
function names(paths: readonly string[], file: string): boolean {
  if (paths.length === 0) return false;
  const parts = file.split("/");
  return parts.some((_, at) => matchesPath(paths, parts.slice(at).join("/")));
}

function byFile(record: MemoryRecord, file: string, isWrite: boolean): Triggered | undefined {
  const { isProhibition, named, noWriting, noReading, forbidsReading } = triggersOf(record);
  const { paths } = record.scope;
  const isScoped = matchesPath(paths ?? [], file);
  // A scope says where the record holds, whatever its words name.
  const isBarred = !paths && names(isWrite ? noWriting : noReading, file);
  const forbids = isBarred || (isScoped && (isWrite ? isProhibition : forbidsReading));
  const bears = forbids || isScoped || isAnchoredIn(record.anchors, file) || (!paths && names(named, file));
  return bears ? { record, cause: file, forbids } : undefined;
}

/** The records that an activity's files and commands bring up, each once, in the order given. */
export function triggeredBy(records: readonly MemoryRecord[], activity: Activity): Triggered[] {
  const { reads = [], writes = [] } = activity;
  const commands = (activity.commands ?? []).map(toCommand);
  if (reads.length + writes.length + commands.length === 0) return [];
  return records.flatMap((record) => {
    const found = [
      ...writes.map((file) => byFile(record, file, true)),
      ...commands.map((command) => byCommand(record, command)),
      ...reads.map((file) => byFile(record, file, false)),
    ];
    return found.find((one) => one?.forbids) ?? found.find(Boolean) ?? [];
  });
}

const TELLS_OF_FAILURE =
  /error|fail|fatal|panic|exception|denied|refused|cannot|could not|unable|not found|no such|timed? ?out|\bE[A-Z]{4,}\b/i;
const MAX_ERROR_CHARS = 200_000;
const MAX_ERROR_LINES = 12;

/** The first and last distinct lines of an output that tell of a failure. */
export function failureLines(output: string): string {
  const lines = output.slice(-MAX_ERROR_CHARS).split("\n");
  const telling = [...new Set(lines.map((line) => line.slice(0, 300)).filter((line) => TELLS_OF_FAILURE.test(line)))];
  telling.splice(MAX_ERROR_LINES / 2, Math.max(0, telling.length - MAX_ERROR_LINES));
  return telling.join("\n");
}
