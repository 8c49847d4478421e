/** A line with its numbers and hashes blanked, so that lines from one print statement compare equal. */
export function templateOf(text: string): string {
  return text
    .slice(0, 200)
    .trimStart()
    .replace(/\b[0-9a-f]{7,}\b|\d+/g, "0");
}

const VOLATILE = new RegExp(
  [
    String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`,
    String.raw`\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?![\d:])`,
    String.raw` ?\(\d+(?:\.\d+)? ?m?s\)| \d+ms$`,
    String.raw`\b(?:\d+m ?)?\d+(?:[.,]\d+)? ?(?:[nµμum]?s|secs?|seconds?|mins?|minutes?)\b`,
    String.raw`\bduration_ms:? [\d.]+|\b\d\d:\d\d min\b`,
    String.raw`\b0x[0-9a-fA-F]{6,}\b`,
    String.raw`\b(?:node:|pid[ =:]{1,2}|PID[ =:]{1,2}|goroutine |localhost:|127\.0\.0\.1:)\d+|(?<=^thread '.{1,200}' )\(\d+\)`,
    // Only the generated names: the file below them says what the line is about.
    String.raw`(?:/tmp|/var/folders/[^/\s]+/[^/\s]+/T|\\Temp)[/\\](?:pytest-of-[^/\\]+[/\\])?[\w.-]+`,
    String.raw`(?<=deps/[\w-]{1,80}-)[0-9a-f]{16}`,
  ].join("|"),
  "g",
);

/** A line without what differs between two runs that did the same thing: timings, addresses and temp paths. */
export function stableText(text: string): string {
  return text.replace(VOLATILE, "");
}

/** Whether most lines come from a few print statements, as in a log. */
export function isRepetitive(text: string): boolean {
  const lines = text.split(/[\r\n]+/).filter((line) => /\w/.test(line));
  if (
    lines.length < 40 ||
    (/^\s*[[{]\s*["{\d[]/.test(text.slice(0, 100)) &&
      /[\]}]\s*$/.test(text.slice(-100)) &&
      !/^\[\d[^\n]*\] \S/.test(text))
  )
    return false;
  return new Set(lines.map(templateOf)).size < lines.length / 5;
}
