import { exact } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, changing, each, type Rule, readOnly, unknown, writing } from "../rule.ts";

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|[+~]\d+|\$|/(?:\\.|[^\\/\n])*/[IM]*)`;
const FIELD = String.raw`(?:\\.|(?!\1)[^\\\n])*\1`;
/** One sed command that is known only to print. `w`, `W`, `e` and the flags `w` and `e` are not among them. */
const PRINTING = new RegExp(
  String.raw`[\s;]*(?:${ADDRESS}(?:\s*,\s*${ADDRESS})?)?[ !]*` +
    String.raw`(?:[{}]|(?:[pPdDnNgGhHxz=F]|[lqQ] ?\d*|[:btT] *\w*|[sy]([^\\\n\w ])${FIELD}${FIELD}[gpiImM\d]*)(?= *(?:[;}\n]|$)))[\s;]*`,
  "y",
);

function onlyPrints(script: string): boolean {
  for (let at = 0; at < script.length; at = PRINTING.lastIndex) {
    PRINTING.lastIndex = at;
    if (!PRINTING.test(script)) return false;
  }
  return true;
}

const known = (script: Arg): boolean => script.exact && script.value.length < 4096;

const sed: Rule = (args) => {
  // The `-i` of macOS takes a suffix as a word of its own, and that of GNU has it attached.
  const plain = args.filter((arg) => arg.value !== "").map((arg) => (/^-i./.test(arg.value) ? exact("-i") : arg));
  const options = parseOptions(plain, "-e -f -l --expression --file");
  const given = options.values("-e --expression");
  const scripts = given.length > 0 || options.has("-f --file") ? given : options.operands.slice(0, 1);
  const files = options.operands.filter((operand) => !scripts.includes(operand));
  if (options.has("-i -I --in-place")) return writing("edits files in place", changing(files));
  const opens = files.map((path) => ({ path }));
  if (options.has("-f --file")) return { ...unknown("runs a script from a file"), opens };
  if (!scripts.every((script) => known(script) && onlyPrints(script.value))) {
    return { ...unknown("has a script that may write or run something"), opens };
  }
  return options.unlessOpen(readOnly(files));
};

/** In awk, `>` redirects only after `print`; a pipe, `system` and `@` extensions run programs. */
function awkOnlyPrints(program: string): boolean {
  // A quote inside a regular expression would make the wrong text look like a string.
  const plain = !/\/[^/\s]*"|#/.test(program.replace(/"[^"/]*\/[^"]*"/g, '""'));
  const code = plain ? program.replace(/"(?:\\.|[^"\\\n])*"/g, '""') : program;
  const unpiped = code.replace(/(?:^|[~(!&|{};]\s*)\/[^/\n]*\//g, "").replaceAll("||", "");
  const redirects = plain ? /\bprintf?\b(?:\\\n|,\s*\n|[^;}\n])*>/ : /\bprintf?\b[\s\S]*>/;
  return !/\bsystem\b|@\w/.test(program) && !unpiped.includes("|") && !redirects.test(code);
}

const awk: Rule = (args) => {
  const options = parseOptions(args, "-F -v -f -i", true);
  const [program, ...files] = options.operands;
  if (options.values("-i").some((arg) => arg.value === "inplace"))
    return writing("edits files in place", changing(files));
  if (!options.only("-F -v") || !program || !known(program) || !awkOnlyPrints(program.value)) {
    return { ...unknown("has a program that may write or run something"), opens: files.map((path) => ({ path })) };
  }
  return readOnly(files.filter((arg) => !/^\w+=/.test(arg.value)));
};

export const EDITORS: Record<string, Rule> = { ...each("sed gsed", sed), ...each("awk gawk mawk nawk", awk) };
