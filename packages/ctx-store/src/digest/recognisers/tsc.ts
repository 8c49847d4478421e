import { between, blockEnd, diagnostic, type Failure, indicesOf, matching, type Recogniser } from "./recogniser.ts";

const DIAGNOSTIC = /^(?:(\S.*?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?error (TS\d+: .*)/;

export const tsc: Recogniser = (lines) => ({
  failures: matching(lines, DIAGNOSTIC).map(({ index, groups: [file, line, prettyLine, message = ""] }): Failure => {
    const details = between(index + 1, blockEnd(lines, index + 1, /^(?!\s|\d+ )/));
    return file
      ? diagnostic(file, line || prettyLine, message, index, details)
      : { name: message, kind: "build", heading: index, details };
  }),
  summary: indicesOf(lines, /^Found \d+ errors?(?: in (?!\d+ files? \()|\. Watching)/),
  covered: indicesOf(lines, /^Errors {2}Files$/).flatMap((at) =>
    between(at, blockEnd(lines, at + 1, /^(?! +\d+ {2})/)),
  ),
});
