import { bySeverity, diagnostic, indicesOf, matching, type Recogniser } from "./recogniser.ts";

/** ESLint's default form, which stylelint shares: a file's name, then its findings. */
export const eslint: Recogniser = (lines) => {
  let heading = { index: -1, reach: -1 };
  const found = matching(lines, /^ +(\d+):\d+ +(error|warning|✖|⚠) +(.+?)(?: {2,}(\S+))?$/).map(({ index, groups }) => {
    const [line, severity, message, rule] = groups;
    // Only the lines since the last finding can hold a newer file's name.
    for (let at = heading.reach + 1; at < index; at++) if (/^\S*[\\/.]\S.*$/.test(lines[at] ?? "")) heading.index = at;
    heading = { index: heading.index, reach: index };
    const failure = diagnostic(lines[heading.index] ?? "", line, rule ? `${message} (${rule})` : message, index);
    return { ...failure, under: heading.index, isWarning: severity === "warning" || severity === "⚠" };
  });
  return {
    ...bySeverity(found),
    summary: indicesOf(lines, /^[✖⚠] \d+ problems? \(|^ESLint found too many warnings/),
    covered: indicesOf(lines, /potentially fixable with the/),
  };
};
