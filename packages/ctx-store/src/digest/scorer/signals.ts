/** Generic marks of a line, none tied to one project. The fitted trees refer to them by position. */
export const SIGNALS = {
  errorWord: /(?<![\w/.-]|\b(?:0|no) )errors?(?![\w/-]|\.\w|[=:] ?0\b)/i,
  errorLabel:
    /(?:^|[\s[(:])(?:error|fatal|panic|failure|err)(?: ?\[?[A-Z]{1,4}\d{2,5}\]?)? ?[:\]!]|^\W{0,6}(?:ERROR|FATAL|Error|E {2,})\b/i,
  failWord: /(?<![\w/.-]|\b(?:0|no) )fail(?:s|ed|ures?|ing)?(?![\w/-]|\.\w|[=:] ?0\b)/i,
  failMark: /\bFAIL(?:ED|URE)?\b|^\s*(?:not ok\b|[✖✕✗✘×●❌]|\d{1,3}\) \S|Failure\b)/,
  exception: /\w(?:Error|Exception)\b(?::|$| \()|^Traceback|Caused by|panicked at|[Uu]ncaught|[Uu]nhandled/,
  crash:
    /segmentation fault|core dumped|\bkilled\b|\babort(?:ed|ing)\b|out of memory|timed? ?out|no output has been|terminated|exceeded|SIG[A-Z]{3,4}\b/i,
  cannot:
    /\b(?:cannot|can't|could ?n[o']t|unable to|not found|no such|does ?n[o']t (?:exist|match|have)|undefined|unresolved|missing|denied|refused|invalid|unexpected|unknown|not (?:be|a|defined|supported))\b/i,
  expectation: /\b(?:expect(?:ed|ing)?|actual|received|got|want(?:ed)?|but (?:was|found)|assert\w*|mismatch)\b/i,
  location: /\w\.[A-Za-z]{1,6}(?::\d+|\(\d+[,)]|:\[\d|", line \d| line \d)|^\s*\d+:\d+\s/,
  frame: /^\s+(?:at |from |File "|#\s?\d+ |# \S+:\d|\d+: (?:0x|\w+::))|^\s*\.\.\. \d+ more/,
  code: /^\s*(?:>?\s*\d+ ?[|│:]|[|│]|[\^~]+[\s^~-]*$|-->|>\s)/,
  diff: /^\s{0,8}(?:[-+](?![-+]{3})|@@ |diff )/,
  warning: /\bwarn(?:ing)?s?\b|deprecat/i,
  success: /\b(?:ok|pass(?:ed|ing)?|success(?:ful(?:ly)?)?|succeeded|done|finished|complete[d]?)\b|[✓✔√]/i,
  progress:
    /^\W{0,12}(?:INFO\W+)?(?:download|install|fetch|compil|build|unpack|store up|prepar|select|collect|get:|resolv|using|checking|creating|copying|running|receiving|remote:|adding|process|generat|clon|updat|requirement)|\d ?%|\d ?[kKM]i?B\b/i,
  command: /^(?:\$|\++|>|\[command\]|##\[group\]Run) ?[\w./]/,
  exited:
    /(?:exit(?:ed)?|return(?:ed)?|non-zero)(?: with)?(?: an?)?(?: (?:non-zero|exit|error))*(?: (?:code|status|value))?:? ?\(?[1-9]|\*\*\* .*Error \d|marked build as failure|BUILD FAIL|ELIFECYCLE|Finished: FAILURE/i,
  exitedZero: /exit(?:ed)?(?: with)?(?: code| status)? 0\b/i,
  totals:
    /\b\d+ (?:tests?|examples?|specs?|passed|passing|failed|failing|failures?|errors?|problems?|assertions?|offenses?|issues?)\b|^\W*(?:INFO\W+|ERROR\W+)?Tests?(?: run)?:/i,
  rule: /^\W*(?:INFO\W+)?([-=_*#~⎯─])\1{7}/,
  advice:
    /\b(?:re-?run|for more (?:info|detail)|please|see (?:the|http)|try |complete log|help \d|this is (?:probably|most likely)|hint|note:)|https?:\/\//i,
  chatter: /^\W{0,4}(?:INFO|DEBUG|TRACE|info|debug)\b|\d\d:\d\d:\d\d/,
} as const satisfies Record<string, RegExp>;

export type Signal = keyof typeof SIGNALS;

export const SIGNAL_NAMES = Object.keys(SIGNALS) as Signal[];
const PATTERNS: readonly RegExp[] = Object.values(SIGNALS);

/** The signals of a line, one bit each. */
export function signalsOf(text: string): number {
  const start = text.slice(0, 300);
  let bits = 0;
  for (let index = 0; index < PATTERNS.length; index++) if (PATTERNS[index]?.test(start)) bits |= 1 << index;
  return bits;
}

/** The bits of these signals. */
export function bitsOf(...names: Signal[]): number {
  return names.reduce((bits, name) => bits | (1 << SIGNAL_NAMES.indexOf(name)), 0);
}
