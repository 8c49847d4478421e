import type { Word, WordPart } from "unbash";
import type { Arg } from "./rule.ts";

type Leaf = Exclude<WordPart, { type: "DoubleQuoted" | "LocaleString" }>;

const LITERAL = new Set(["Literal", "SingleQuoted", "AnsiCQuoted"]);
const PATTERN = new Set(["Glob", "ExtendedGlob", "BraceExpansion"]);

function leavesOf(parts: readonly WordPart[], quoted: boolean): Array<{ part: Leaf; quoted: boolean }> {
  return parts.flatMap((part) =>
    part.type === "DoubleQuoted" || part.type === "LocaleString" ? leavesOf(part.parts, true) : [{ part, quoted }],
  );
}

/** What can be known of a word. `paths` names the variables that are known to hold no option. */
export function toArg(word: Word, paths: ReadonlySet<string>): Arg {
  const arg = { value: word.value, exact: !word.text.startsWith("~"), open: false, computed: false };
  let started = false;
  for (const { part, quoted } of leavesOf(word.parts ?? [], false)) {
    if (LITERAL.has(part.type)) {
      started ||= "value" in part && part.value !== "";
      continue;
    }
    arg.exact = false;
    if (part.type === "BraceExpansion")
      arg.open ||= /[$`]/.test(part.text) || (!started && /[{,]['"\\]*-/.test(part.text));
    else if (!PATTERN.has(part.type)) {
      arg.computed = true;
      const harmless =
        part.type === "ArithmeticExpansion" ||
        part.type === "ProcessSubstitution" ||
        paths.has(/^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? "");
      // Unquoted, a value splits into further words, each of which could be an option.
      arg.open ||= !harmless && !(quoted && started && !part.text.includes("@"));
    }
    started = true;
  }
  return arg;
}
