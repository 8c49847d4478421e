/** Signs that a literal search would hardly hold: alternatives, wildcards, classes and escapes. */
const REGEX_SIGNS = /[^|]\|[^|]|\.[*+]|\\[bdswBDSW.()[\]{}]|\[\^?\w-\w|^\^|\(\?/;

/** What is said when a search was tried again as a regular expression. */
export const AS_REGEX = "[No line has that text, so it was taken as a regex.]";

/** The text as a regular expression, if it plainly is one. Use it only after a literal search has found nothing. */
export function asRegex(text: string): string | undefined {
  // As grep spells alternatives, and as JavaScript spells a pattern.
  const pattern = /^\/(.+)\/[gm]?$/.exec(text)?.[1] ?? text.replaceAll("\\|", "|");
  if (!REGEX_SIGNS.test(pattern)) return undefined;
  try {
    new RegExp(pattern);
    return pattern;
  } catch {
    return undefined;
  }
}
