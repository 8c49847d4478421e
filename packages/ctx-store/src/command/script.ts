import { homedir } from "node:os";
import { resolve } from "node:path";
import { holdsSettings } from "@x/core/internal";
import { type Call, exact, parseCommand, pathsOf } from "@x/core/shell";
import type { Command, Purpose } from "./purpose.ts";
import {
  dropsFileNames,
  isPlainFilter,
  isSetUp,
  namedFiles,
  pathsToConsult,
  type Role,
  roleOf,
  searchesFolders,
  selectsLines,
} from "./roles.ts";

const wordsOf = ({ words }: Call): string[] => words.map((word) => word.value);
const wordsWithInput = (call: Call): string[] => [
  ...wordsOf(call),
  ...call.redirects.filter(({ mode }) => mode === "read").map(({ target }) => target.value),
];
const isKnown = (program: string): boolean => ["read", "neutral"].includes(roleOf([program])) || program === "git";

/** A launcher has no role of its own: what it starts is in the list too. */
function roleOfCall(call: Call): Role {
  if (call.launch?.wrapper === "run" || call.launch?.wrapper === "out exec") return "read";
  return call.launch?.script || call.launch?.commands.length ? "neutral" : roleOf(wordsOf(call));
}

function statusCounts(call: Call): boolean {
  if (call.isTest) return true;
  const onlyLaunches = call.launch?.script || call.launch?.commands.length;
  return call.words.length > 0 && !onlyLaunches && !isPlainFilter(wordsOf(call));
}

/** A test that only chooses what to do next, as in `[ -d out ] || mkdir out`, is set-up too. */
function onlyPrepares(call: Call): boolean {
  const isQuestion = call.isTest || ["[", "test"].includes(call.words[0]?.value ?? "");
  return isQuestion ? call.hiddenBy === "||" || call.hiddenBy === "a condition" : isSetUp(wordsOf(call));
}

/** Says what hides a status, naming a check if one is among the hidden. */
function describeHidden(calls: readonly Call[]): string | undefined {
  const counted = calls.filter(statusCounts);
  // Beside a program whose status is the line's, set-up does not count. In a line of nothing else, it is the work.
  const hasOwnStatus = counted.some((call) => !call.hiddenBy && !onlyPrepares(call) && call.program !== "exit");
  const hidden = counted.filter((call) => call.hiddenBy && !(hasOwnStatus && onlyPrepares(call)));
  const call =
    hidden.find((each) => roleOfCall(each) === "check") ??
    hidden.findLast((each) => roleOfCall(each) === "other") ??
    hidden[0];
  return call && `${call.hiddenBy} hides the status of \`${call.text.slice(0, 40)}\``;
}

/** The paths that a call's words and redirections may name, with globs and known variables expanded. */
function pathsNamedBy({ words, redirects, folder, elsewhere }: Call, cwd: string): string[] {
  if (elsewhere) return [];
  const args = [
    ...words.filter(({ value }, at) => at > 0 || value.includes("/")),
    ...redirects.filter(({ mode }) => mode === "read").map(({ target }) => target),
  ];
  const from = resolve(cwd, folder ?? ".");
  // Inline code names its files between quotes, as in `node -p "require('./config.json').db"`.
  const quoted = words.flatMap(({ value }) => value.match(/(?<=["'])[\w./-]*\.\w+(?=["'])/g)?.slice(0, 20) ?? []);
  return [...args, ...quoted.map(exact)].flatMap((arg) => {
    const named = arg.exact ? { ...arg, value: arg.value.replace(/^--[\w-]+=/, "") } : arg;
    return named.value.length > 1000 ? [] : (pathsOf(named, from, { HOME: homedir(), PWD: cwd }) ?? []);
  });
}

function readsUnnamed(call: Call): boolean {
  const words = wordsOf(call);
  const hasUnknownFile = call.words.some(({ computed, patterns }) => computed && !patterns);
  // What follows in a pipe may cut the names off.
  return hasUnknownFile || dropsFileNames(words) || (searchesFolders(words) && call.output === "piped");
}

/** Follows a line's structure to see whose output is shown and whose exit status survives. */
export function purposeOfLine(command: Command, declaredCheck: boolean, cwd = "."): Purpose {
  const { calls, errors } = parseCommand(command, { isKnown });
  const check = declaredCheck || calls.some((call) => roleOfCall(call) === "check");
  const unread = errors.length > 0 ? "the line could not be parsed, so a status may be hidden" : undefined;
  const hidden = describeHidden(calls) ?? unread;
  // What runs inside our own wrapper reaches the reader as that wrapper's answer.
  const printing = calls.filter((call) => roleOfCall(call) !== "neutral" && (call.inside ?? "guard") === "guard");
  const shown = printing.filter(({ output }) => output === "shown");
  const piped = printing.filter(({ output }) => output === "piped");
  const allRead = (some: readonly Call[]): boolean => some.every((call) => roleOfCall(call) === "read");
  const readers = [...piped, ...shown].filter((call) => roleOfCall(call) === "read");
  const paths = calls.flatMap((call) => pathsToConsult(pathsNamedBy(call, cwd), readers.includes(call)));
  const globbed = readers.filter(({ words }) => words.some(({ patterns }) => patterns));
  const behindGlobs = globbed.flatMap((call) => pathsNamedBy(call, cwd)).filter(holdsSettings);
  const files = namedFiles([["cat", ...behindGlobs], ...readers.map(wordsWithInput)]);
  const folders = calls.flatMap((call) =>
    roleOfCall(call) === "neutral" || call.folder === undefined ? [] : [call.folder],
  );
  const named = calls.flatMap((call) => (roleOfCall(call) === "neutral" ? [] : pathsNamedBy(call, cwd)));
  const known = { check, hidden, files, named, paths, folders, readsUnnamed: readers.some(readsUnnamed) };
  if (declaredCheck || shown.length === 0) return { reading: false, ...known };
  if (!allRead(shown)) {
    return { reading: false, partlyReading: shown.some((call) => roleOfCall(call) === "read"), ...known };
  }
  const filtered = !allRead(piped) && [...piped, ...shown].some((call) => selectsLines(wordsOf(call)));
  return { reading: allRead(piped), filtered, ...known };
}
