// Sentences that say what must come before a command: a check, or the person's word.
import type { EnforcementParts } from "../enforce/enforcement.ts";
import { commandsAtStart, stepsAtStart } from "./commands.ts";

export const ASKS =
  /\b(?:ask(?:s|ed|ing)?|check(?:ing)? (?:in )?with|confirm(?:ing|ation)?|permission|approv(?:al|es?|ed)|consent|go-ahead|my (?:ok|okay|word|say-so)|(?:I|user|we) (?:\w+ly )?(?:tells?|says?|told|said|requests?)|(?:told|instructed|requested))\b/i;
const CHECK_WORDS: ReadonlyArray<readonly [RegExp, string]> = [
  [/\b(?:tests?|testing|specs)\b/i, "any:tests"],
  [/\blint(?:s|ers?|ing)?\b/i, "any:lint"],
  [/\b(?:format(?:ter|ting)?|fmt)\b/i, "any:format"],
  [/\btype[- ]?check(?:s|er|ing)?\b/i, "any:types"],
  [/\b(?:build(?:s|ing)?|compil(?:e|es|ing))\b/i, "any:build"],
];
/** "Run the tests" and "the lint has to pass" ask for a check. "Add tests" does not. */
const RUNS_CHECK =
  /\b(?:run(?:s|ning)?|pass(?:es|ed|ing)?|succeeds?|green|(?:is|are|be) clean|fail(?:s|ing)?)\b|^(?:(?:always|please|first) )*(?:lint|format|build|type[- ]?check)(?:t?ing)?\b/i;
/** "Test your changes" asks for the tests. "Test the rollback" does not. */
const TESTS_ALL =
  /^(?:(?:always|please|first) )*test(?:ing)?(?: (?:your|the|all|it|everything|changes|code|work|\w+ly))*(?:$|,| and )/i;
/** Steps of a recipe that have no verdict. */
const NO_CHECK = /^(?:cd|git add|export|source)(?: |$)/;
const IS_FILE = /^\S+\.(?:json|toml|ya?ml|txt|md|lock|xml|ini|cfg)$/;
const LANGUAGE_FILES: Readonly<Record<string, readonly string[]>> = {
  Go: ["*.go"],
  Python: ["*.py"],
  Rust: ["*.rs"],
  Ruby: ["*.rb"],
  Java: ["*.java"],
  TypeScript: ["*.{ts,tsx,mts,cts}"],
  JavaScript: ["*.{js,jsx,mjs,cjs}"],
};

const BEFORE_FIRST = /^(?:always )?(?:before|prior to) ([^,:]+?)(?:[,:] |(?= (?:always|run|ask|make sure) ))(.+)$/i;
const BEFORE_LAST = /^(.+?),? (?:before|prior to) (.+)$/i;
const ONLY_IF = /^(?:only (.+?)|(.+?) only) (?:when|if|after|once|with) (.+)$/i;
const NOT_UNLESS =
  /\b(?:never|do not|don't|must not|no) (.+?),? (?:without|unless|until|before|(?:if|when|while|with)(?= .*\b(?:fail|red\b))) (.+)$/i;

function checksIn(text: string): string[] {
  if (!RUNS_CHECK.test(text) && !TESTS_ALL.test(text)) return [];
  // A command stands in backticks, or after a word such as "run".
  const starts = [...text.matchAll(/\b(?:run(?:ning)?|sure) |(?<!`[^ `]*)`(?=[^ `])|^/gi)];
  for (const { index } of starts) {
    const from = text.slice(index).replace(/^sure (?:that )?/i, "");
    const named = commandsAtStart(from.startsWith("`") ? `run ${from}` : from);
    const commands = named.filter((command) => !NO_CHECK.test(command) && !IS_FILE.test(command));
    if (commands.length > 0) return / or /.test(from) ? [commands.join(" or ")] : commands;
  }
  // "The test:ci task" is run by whichever runner the project has.
  const task = /\b(?:the )([a-z]+[:-][\w:-]+) (?:task|script|target)\b/i.exec(text)?.[1];
  if (task && !/\bor\b/.test(text)) return [`any:task ${task}`];
  return CHECK_WORDS.flatMap(([words, check]) => (words.test(text) ? check : []));
}

/** The two halves of a sentence: the step, and what it needs. */
function halvesOf(sentence: string): [step: string, need: string] | undefined {
  const denied = NOT_UNLESS.exec(sentence);
  if (denied) return [denied[1] ?? "", denied[2] ?? ""];
  const only = ONLY_IF.exec(sentence);
  if (only) return [only[1] ?? only[2] ?? "", only[3] ?? ""];
  // "No need to run the tests before you commit" asks for nothing.
  if (/\b(?:no need|not need|don't need|needn't|never|do not|don't|skip)\b(?! forget)/i.test(sentence))
    return undefined;
  const first = BEFORE_FIRST.exec(sentence);
  if (first) return [first[1] ?? "", first[2] ?? ""];
  const last = BEFORE_LAST.exec(sentence);
  return last ? [last[2] ?? "", last[1] ?? ""] : undefined;
}

/** What a sentence says must come before which commands. `tiedTo` are the commands that its record names. */
export function readBefore(sentence: string, tiedTo: readonly string[]): EnforcementParts | undefined {
  const isFirstStep = tiedTo.length > 0 && /\bfirst$/i.test(sentence);
  const [step, need] = halvesOf(sentence) ?? (isFirstStep ? ["", sentence] : []);
  if (step === undefined || need === undefined) return undefined;
  const checks = checksIn(need);
  const ask = ASKS.test(need);
  const named = commandsAtStart(step.replace(/^(?:you|we) /i, ""));
  const steps = stepsAtStart(step.replace(/[,;].*/, ""));
  const found = named.length > 0 ? named : steps.commands;
  const before = found.length > 0 ? found : tiedTo;
  if (before.length === 0 || (checks.length === 0 && !ask)) return undefined;
  const language = /\b([A-Z]\w+) (?:code|edits?|files?|changes?)\b/.exec(need)?.[1] ?? "";
  return { before, checks, ask, edits: checks.length > 0 ? LANGUAGE_FILES[language] : undefined };
}

/** A clause that forbids a step, sets a condition on it, or asks what became of it. */
const NOT_A_REQUEST =
  /\b(?:never|no|don'?t|do not|didn'?t|without|before|until|unless|only|why|did|was|stop|wait|hold)\b|\bnot\b(?<!if not)/i;
/** After one of these, "push" or "commit" is a noun. */
const DETERMINER = /^(?:the|an?|each|every|any|last|that|this|previous|latest|first|which|your|my|in|of)$/i;

/** Whether a message of the person's calls for a command that `isWanted` accepts, as "ok, commit and push" does. */
export function asksFor(message: string, isWanted: (command: string) => boolean): boolean {
  const clauses = message.slice(0, 4096).split(/[.!?;\n]\s*|, but /);
  return clauses.some((clause) => {
    if (NOT_A_REQUEST.test(clause)) return false;
    const words = clause.split(/[\s,]+/);
    return words.some((word, at) => {
      if (DETERMINER.test(word) || DETERMINER.test(words[at - 1] ?? "")) return false;
      const from = words.slice(at, at + 12).join(" ");
      return [...commandsAtStart(from), ...stepsAtStart(from).commands].some(isWanted);
    });
  });
}
