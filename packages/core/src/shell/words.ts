import type { Word, WordPart } from "unbash";
import { type Arg, exact } from "./arg.ts";

type Leaf = Exclude<WordPart, { type: "DoubleQuoted" | "LocaleString" }>;

/** What is known of the variables that have been set so far. Only those that hold no option are here. */
export type Variables = Map<string, Pick<Arg, "patterns">>;

const LITERAL = new Set(["Literal", "SingleQuoted", "AnsiCQuoted"]);
const PATTERN = new Set(["Glob", "ExtendedGlob", "BraceExpansion"]);
const MAX_PATTERNS = 200;

const REVISION = String.raw`(?: (?:--(?:short|abbrev-ref|verify|show-toplevel|fork-point|tags|abbrev=\d+)|[\w@][\w@/.~^{}-]*))*`;
/** Substitutions that print a number, a revision or an absolute path, and so never an option. */
const PRINTS_NO_OPTION = new RegExp(
  String.raw`^(?:\$\(|\x60) *(?:pwd|nproc|git (?:merge-base|rev-parse|describe)${REVISION}|git branch --show-current|go env GO(?:PATH|ROOT|MODCACHE)) *[)\x60]$`,
);
const MAKES_TEMP = /^(?:\$\(|`) *mktemp(?: -[dqt]+)*(?: \/tmp\/[\w.-]+)? *[)`]$/;

/** The variables that any shell starts with. A `TMPDIR` or `mktemp` is taken to lie in `/tmp`. */
export function startingVariables(): Variables {
  return new Map([
    ["HOME", { patterns: ["~"] }],
    ["TMPDIR", { patterns: ["/tmp"] }],
  ]);
}

/** Sets `PWD` for a command in `folder`. In a pattern, `~+` is the folder in which the line starts. */
export function setFolder(variables: Variables, folder: string | undefined): void {
  const path = folder?.startsWith("/") ? folder : `~+/${folder}`;
  variables.set("PWD", folder === undefined ? {} : { patterns: [path] });
}

function leavesOf(parts: readonly WordPart[], quoted: boolean): Array<{ part: Leaf; quoted: boolean }> {
  return parts.flatMap((part) =>
    part.type === "DoubleQuoted" || part.type === "LocaleString" ? leavesOf(part.parts, true) : [{ part, quoted }],
  );
}

const variableIn = ({ text }: Leaf): string => (text === "$(pwd)" ? "PWD" : (/^\$\{?(\w+)\}?$/.exec(text)?.[1] ?? ""));

/** All that one part of a word can stand for. */
function patternsOf(part: Leaf, quoted: boolean, variables: Variables): string[] | undefined {
  if (LITERAL.has(part.type) && "value" in part) return [part.value];
  if (part.type === "Glob") return [part.text];
  if (part.type === "BraceExpansion") return /^\{([\w./*-]*,[\w./*,-]*)\}$/.exec(part.text)?.[1]?.split(",");
  if (MAKES_TEMP.test(part.text)) return ["/tmp/mktemp"];
  if (part.text === "$$") return ["*"];
  const known = variables.get(variableIn(part))?.patterns;
  return quoted || !known?.some((pattern) => /\s/.test(pattern)) ? known : undefined;
}

function combine(starts: string[] | undefined, ends: string[] | undefined): string[] | undefined {
  if (!starts || !ends || starts.length * ends.length > MAX_PATTERNS) return undefined;
  return starts.flatMap((start) => ends.map((end) => start + end));
}

/** What can be known of a word. */
export function toArg(word: Word, variables: Variables): Arg {
  // Bash would drop these backslashes, so the line was written for a Windows shell.
  if (/^(?:[A-Za-z]:|\.{1,2})(?:\\[\w.@-]+)+$/.test(word.text)) return exact(word.text);
  const arg: Arg = { value: word.value, exact: !word.text.startsWith("~"), open: false, computed: false };
  let patterns: string[] | undefined = [word.parts ? "" : word.value];
  let started = false;
  for (const { part, quoted } of leavesOf(word.parts ?? [], false)) {
    patterns = combine(patterns, patternsOf(part, quoted, variables));
    if (LITERAL.has(part.type)) {
      started ||= "value" in part && part.value !== "";
      continue;
    }
    arg.exact = false;
    if (part.type === "BraceExpansion") {
      arg.open ||= /[$`]/.test(part.text) || (!started && /[{,]['"\\]*-/.test(part.text));
    } else if (!PATTERN.has(part.type)) {
      arg.computed = true;
      const harmless =
        part.type === "ArithmeticExpansion" ||
        part.type === "ProcessSubstitution" ||
        variables.has(variableIn(part)) ||
        PRINTS_NO_OPTION.test(part.text) ||
        MAKES_TEMP.test(part.text);
      // Unquoted, a value splits into further words, each of which could be an option.
      arg.open ||= !harmless && !(quoted && started && !part.text.includes("@"));
    }
    started = true;
  }
  return arg.exact || !patterns ? arg : { ...arg, patterns };
}

/** Notes that a variable holds one of `values`, or forgets it if one of them could be an option. */
export function bind(variables: Variables, name: string, values: readonly Arg[] | undefined): void {
  if (!values || values.some((arg) => arg.open || /(^|\s)-/.test(arg.value.replace(/^\$\([^)]*\)/, "")))) {
    variables.delete(name);
    return;
  }
  const each = values.map((arg) => (arg.exact ? [arg.value] : arg.patterns));
  variables.set(name, { patterns: each.includes(undefined) ? undefined : (each.flat() as string[]) });
}
