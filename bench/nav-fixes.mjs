// Real fixes from a repository's history, as questions with known answers. Nothing here uses the library under test.
import { execFileSync } from "node:child_process";

export const SOURCE = /\.(py|[jt]sx?|go|rs|java|rb|php|kt|cs|c|cc|h)$/;
export const NOT_SOURCE =
  /(^|\/)(tests?|spec|_?examples?|docs?|benchmarks?|testdata)\/|[._]test\.|_test\.|(^|\/)test_|Test\.java$/;
const FIX = /\b(fix(e[sd])?|bug|crash|panic|regression|incorrect|wrong|don't|prevent|avoid)\b/i;
const CHORE =
  /\b(typos?|lint\w*|docs?|javadocs?|comments?|tests?|ci|build|warnings?|clippy|format\w*|style|revert|typing|mypy|spelling)\b/i;
const FILE_NAME = /[\w./-]+\.(py|[jt]sx?|go|rs|java|rb|php|kt|cs|c|cc|h|md)\b/g;
const MIN_WORDS = 6;

export const git = (dir, ...args) =>
  execFileSync("git", ["-C", dir, ...args], { encoding: "utf8", maxBuffer: 1 << 28 });

/** The newest `count` commits that call themselves a fix and change exactly one source file that was already there. */
export function fixesOf(repository, count) {
  const log = git(
    repository,
    "log",
    "-n2500",
    "--no-merges",
    "--no-renames",
    "--name-status",
    "--format=%x01%P%x02%B%x02",
  );
  const fixes = [];
  for (const entry of log.split("\x01").slice(1)) {
    const [parent, message, changes] = entry.split("\x02");
    const subject = message.split("\n")[0];
    const changed = changes
      .split("\n")
      .map((line) => line.split("\t"))
      .filter(([, file]) => file && SOURCE.test(file) && !NOT_SOURCE.test(file));
    if (!parent || !FIX.test(subject) || CHORE.test(subject) || changed.length !== 1 || changed[0][0] !== "M") continue;
    const query = message
      .replace(/^[\w-]+-by: .*$/gim, "")
      .replace(FILE_NAME, "")
      .trim();
    if (query.match(/[a-z]{2,}/gi)?.length >= MIN_WORDS) fixes.push({ parent, query, file: changed[0][1] });
  }
  return fixes.slice(0, count);
}
