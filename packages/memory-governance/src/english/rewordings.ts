// The many ways to state a rule, each turned into the one way that the other patterns read.

const PATH = String.raw`\x60?[\w@*~-]*[./][\w@.*/-]*\w/?\x60?|\x60?[\w.-]+/\x60?`;
const START = "(?<=^|[.;:,] )";
const END = "(?=[.!;,]?$|[.;,] )";
const BANNED = "(?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not (?:allowed|permitted))";
const A_COMMAND = "(`[^`]+`|--[a-z-]+)";

const REWORDINGS: ReadonlyArray<readonly [pattern: string, plain: string]> = [
  // Other words for "never".
  [",? under any circumstances,?", ""],
  [`${START}(?:under no circumstances(?: should you)?|refrain from|it is forbidden to)`, "Never"],
  [
    String.raw`\byou(?:(?: are|'re) not (?:allowed|permitted) to| can(?:'t|not)(?= (?:push|commit|edit|modify)\b))`,
    "never",
  ],
  [`${START}([a-z-]+ing\\b[^,;]{0,80}?) ${BANNED}${END}`, "Never $1"],
  [`${START}no direct `, "No "],
  [
    `${START}(\x60[^\x60]+\x60) (?:must|should|may) (?:never|not) be (?:run|used)(?: by hand| manually)?`,
    "Never run $1",
  ],

  // Other words for editing and reading.
  [
    String.raw`\b(?:(no) |make (?:any )?)(?:edits|changes|modifications) (?:to|in|under)\b(?![^,;]* (?:is|are|was|were|needed|required)\b)`,
    "$1 edit",
  ],
  [`\\bleave ((?:the )?(?:${PATH})(?: folder| directory)?) (?:alone|untouched)`, "never edit $1"],
  [`\\b((?:edit|modify|touch) [a-z -]{3,40}): (?=${PATH})`, "$1 "],
  [String.raw`\b(?:keep your )?hands off\b`, "never edit"],
  [String.raw`\b(?:stay|keep) out of\b`, "never read or edit"],
  [`${START}(${PATH}) (?:is|are) read-only${END}`, "Never edit $1"],
  [`${START}(${PATH}) (?:is|are) off[- ]limits${END}`, "Never read or edit $1"],
  [`${START}edit (?:${PATH}), (?:not|never) (?=${PATH})`, "Never edit "],
  ["^(?:always )?ask(?: me)?(?: first)? before (?:you )?(?=edit|modif|chang|touch|read)", "Never "],
  // "`gen/` is generated. Do not edit it."
  [
    `^((?:(?:the |all )?files (?:in|under) |the )?(${PATH})(?: folder| directory)? (?:is|are) (?:\\S+ )?(?:generated|built|made|vendored|managed|copied).{0,120}?(?:never|not|n't) (?:edit|modify|touch|change)) (?:it|them)\\b`,
    "$1 $2",
  ],
  [
    String.raw`\b((?:files|anything) (?:in|under|inside)) \x60?(?!it\b|them\b|here\b|there\b|place\b)([a-z_]+)\x60?${END}`,
    "$1 $2/",
  ],

  // "Never skip the hooks (`--no-verify`)" is about the command that it goes on to name.
  [
    String.raw`(?<=\b(?:never|not|n't|don't) )(?:run|start|skip|bypass) (?:the )?(?!git |npm )[a-z-]+s?(?: server| hooks| checks)?(?<=s|server) (?:(?:with|using|via) ${A_COMMAND}|\(${A_COMMAND}\))`,
    "run $1$2",
  ],
  [String.raw`\x60? in (watch) mode`, "\x60 with --$1"],

  // Other ways to say what comes first.
  [
    String.raw`${START}([a-z-]+ing\b[^,;]{0,60}?) (?:requires|needs) (?=(?:my|the user's|explicit) )`,
    "Never $1 without ",
  ],
  ["^if you (?:want|need) to (?=[^,]+, ask)", "Before you "],
  [String.raw`\blet me (?:review|see|check)\b[^,;]{0,40}? before`, "ask before"],
  ["^(run [^,;]+?)(?: first)?,? (?:and )?(?:only )?then (?=(?:commit|push)[.!]?$)", "$1 before you "],
  [`^(?:every|each) (commit|push|PR) (?:must|has to) pass (.+?)${END}`, "Before each $1, run $2"],
  ["`,? (?:and )?then `", "` and `"],
];

/** Each pattern needs one of these. Every start reads all the records of earlier releases, and few have any. */
const CLUE =
  /circumstances|refrain|forbidden|banned|prohibited|allowed|permitted|you can|no direct|be (?:run|used)|edit|(?:changes|modifications) (?:to|in|under)|alone|untouched|hands off|out of|read-only|limits|ask|(?:modify|touch|change) (?:it|them)|(?:modify|touch) [a-z -]+:|(?:files|anything) (?:in|under)|(?:with|using|via) [`-]|\([`-]|watch mode|(?:requires|needs) (?:my|the user|explicit)|let me|then |(?:must|has to) pass/i;

let compiled: Array<[RegExp, string]> | undefined;

/** A claim in the plainest words that say the same. */
export function reworded(claim: string): string {
  if (!CLUE.test(claim)) return claim;
  compiled ??= REWORDINGS.map(([pattern, plain]) => [new RegExp(pattern, "gi"), plain]);
  return compiled.reduce((text, [pattern, plain]) => text.replace(pattern, plain), claim);
}
