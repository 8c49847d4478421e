const LONG_LINE = 30;
/** A line number, with or without its file, or a diff's sign. */
const GUTTER = /^(?:\s*(?:[\w./-]+:)?\d+[-:\t→]|[+-])/;
const LONG_WORD = /[A-Za-z_]\w{7,}/g;
const COMPOUND = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;

/**
 * The pieces of a text that nobody would write without having seen them: its long lines and its compound names. When a
 * reply holds one, the model was using the text that it came from.
 */
export function findQuotes(text: string): Set<string> {
  const quotes = new Set<string>();
  for (const line of text.split("\n")) {
    if (line.length < LONG_LINE) continue;
    const content = line.replace(GUTTER, "").trim();
    if (content.length >= LONG_LINE) quotes.add(content);
  }
  for (const word of text.match(LONG_WORD) ?? []) {
    if (COMPOUND.test(word)) quotes.add(word);
  }
  return quotes;
}
