// What differs between two runs that did the same thing. A time or an address is noise only where it is known to be:
// anywhere else it may be a test's name, or the very value that fails.

const DURATION = String.raw`(?:\d+m ?)?\d+(?:[.,]\d+)? ?(?:[nµμum]?s|secs?|seconds?|mins?|minutes?)\b`;
const CLOCK = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M)?`;
const TEMP = String.raw`(?:/tmp|/var/folders/[^/\s]+/[^/\s]+/T|\\Temp)[/\\]`;

/** What a runtime or a tool makes up, in a form that no value has. */
const GENERATED = new RegExp(
  [
    String.raw`(?<= at )0x[0-9a-fA-F]{9,16}\b|(?<=#<[\w:]{1,80}:)0x[0-9a-f]{8,16}`,
    String.raw`(?<=\(node:|^goroutine |\bin goroutine )\d+|(?<=^thread '.{1,200}' )\(\d+\)`,
    String.raw`(?<=\.go:\d{1,6} )\+0x[0-9a-f]+.*|(?<=^[\w./*()-]{1,200}\()\{?0x[0-9a-f]+[0-9a-fx?{}, .]*(?=\)$)`,
    String.raw`(?<=deps/[\w-]{1,80}-)[0-9a-f]{16}|(?<=_logs[/\\])[\dT_Z-]{20,}`,
    String.raw`(?<=${TEMP})(?:pytest-of-[^/\\]+[/\\]pytest-\d+|\.?tmp\.?\w{6,10}|Test\w+\d{6,}|go-build\d+|[\w.-]+-(?=\w{0,5}[A-Z\d])\w{6})(?![\w.-])`,
    // A folder in temp that is not a quoted value. The file below it says what the line is about.
    String.raw`(?<=(?:^|[ (])${TEMP})[\w.-]+(?=[/\\])`,
  ].join("|"),
  "g",
);
/** A test's result, which ends with how long it took. */
const RESULT =
  /^\s*(?:[✓✔√✗✘✕×✖❯▶↓﹣] |--- (?:FAIL|PASS|SKIP)|\((?:pass|fail)\) |(?:ok|FAIL) *\t|(?:PASS|FAIL) \S+ \(|(?:Passed|Failed) \S)/;
const RESULT_TIME = new RegExp(
  String.raw`(?: ?\((?:${DURATION}|cached)\)| \[(?:< )?${DURATION}\]| \d+ms|\t(?:[\d.]+s|\(cached\)))$`,
);
/** A tool's own account of its run. */
const SUMMARY =
  /^\W*(?:INFO\W+|ERROR\W+)?(?:Duration|Time(?: Elapsed)?:?|Start at|Total time|Finished|Done in|Ran (?:all|\d)|Checked \d|BUILD \w+ in|[Bb]uilt in|Compiled|duration_ms|test result:|Tests run:|real|user|sys|Restored|\d+ (?:pass|fail|error|skipped|deselected|example))|Time elapsed: /;
const ANY_TIME = new RegExp(
  String.raw`\d{4}-\d\d-\d\dT${CLOCK}|${CLOCK}|${DURATION}|\d\d:\d\d min|(?<=duration_ms:? )[\d.]+`,
  "g",
);
/** The time that a logger puts first. */
const STAMP = new RegExp(String.raw`^(\[?|time="?|\{"time(?:stamp)?":")${CLOCK}(?=[\]"]|\s+\S)`);
const TASK = /^[\w@/.-]+:[a-z][\w:-]*: /;

/** A line without its noise. */
export function steadyText(text: string): string {
  if (!/\d|cached/.test(text) && !text.includes("tmp")) return text;
  const task = TASK.exec(text)?.[0] ?? "";
  const line = text.slice(task.length).replace(STAMP, "$1").replace(GENERATED, "");
  if (RESULT.test(line)) return task + line.replace(RESULT_TIME, "");
  return task + (SUMMARY.test(line) ? line.replace(ANY_TIME, "") : line);
}
