// pytest prints what a test wrote under "Captured stdout". That text may be another tool's report, or another pytest's.

export const PYTEST_TOTALS: RegExp =
  /^(?:=+ )?(?:\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?)\b.*|no tests ran) in [\d.]+ ?s/;

const CAPTURED = /^-+ Captured \w+(?: \w+)? -+$/;
const BLOCK_TITLE = /^_+ (?!_ ).* _+$/;
const SECTION = /^=+ (ERRORS|FAILURES|XFAILURES|warnings summary|PASSES|XPASSES|short test summary info)\b.* =+$/;
const SESSION_START = /^=+ test session starts =+$/;
/** All that a quiet run prints before its sections. */
const PROGRESS = /^[.FEsxX]+ +\[ *\d+%\]$/;

/** The last line of the run that starts at `start`, with the runs inside it; `undefined` if it does not end. */
function endOfRun(lines: readonly string[], start: number): number | undefined {
  let depth = 1;
  for (let at = start + 1; at < lines.length; at++) {
    const text = lines[at] as string;
    if (SESSION_START.test(text)) depth++;
    else if (PYTEST_TOTALS.test(text) && --depth === 0) return at;
  }
  return undefined;
}

/** The lines, with those that a test printed made empty. */
export function withoutCaptured(lines: readonly string[]): readonly string[] {
  if (!lines.some((text) => CAPTURED.test(text))) return lines;
  const own = [...lines];
  const lastTotals = lines.findLastIndex((text) => PYTEST_TOTALS.test(text));
  let isCaptured = false;
  let mayNest = true;
  for (let at = 0; at < lines.length; at++) {
    const text = lines[at] as string;
    if (isCaptured && mayNest && (SESSION_START.test(text) || PROGRESS.test(text))) {
      const end = endOfRun(lines, at);
      // The last totals are the outer run's, so an inner run that seems to end there was cut short.
      mayNest = end !== undefined && end < lastTotals;
      if (end !== undefined && mayNest) {
        own.fill("", at, end + 1);
        at = end;
        continue;
      }
    }
    if (CAPTURED.test(text)) isCaptured = true;
    else if (BLOCK_TITLE.test(text) || SECTION.test(text) || PYTEST_TOTALS.test(text)) isCaptured = false;
    else if (isCaptured) own[at] = "";
  }
  return own;
}
