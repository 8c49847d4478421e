import { blockEnd, type Failure, indicesOf, matching, type Recogniser } from "./recogniser.ts";

const DIAGNOSTIC = /^(?:(\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) )?error (TS\d+: .*)/;

export const tsc: Recogniser = (lines) => ({
  failures: matching(lines, DIAGNOSTIC).map(({ index, groups: [file, message = ""] }): Failure => {
    const end = blockEnd(lines, index + 1, /^(?!\s|\d+ )/);
    const details = Array.from({ length: end - index - 1 }, (_, offset) => index + 1 + offset);
    return { name: file ? `${file}: ${message}` : message, kind: "build", heading: index, details };
  }),
  summary: indicesOf(lines, /^Found \d+ errors?\b/),
});
