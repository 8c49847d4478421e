/** A list with a count of what was left out of it. */
export interface Bounded<T> {
  items: T[];
  omitted: number;
}

/** The first `limit` items, and how many that leaves out. */
export function bound<T>(items: readonly T[], limit: number): Bounded<T> {
  return { items: items.slice(0, limit), omitted: Math.max(0, items.length - limit) };
}

/** The size of a text in UTF-8. */
export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

/** The start of `text` in at most `maxBytes`, ending in `…` if it was cut. No character is split. */
export function clip(text: string, maxBytes: number): string {
  if (text.length <= maxBytes && byteLength(text) <= maxBytes) return text;
  if (maxBytes < 3) return "";
  const bytes = Buffer.from(text.slice(0, maxBytes));
  let end = maxBytes - 3;
  while (end > 0 && ((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
  return `${bytes.toString("utf8", 0, end)}…`;
}

/** Like `clip`, but leaves out a word that would be cut. Half of a secret would not be recognised and masked later. */
export function clipWords(text: string, maxBytes: number): string {
  const clipped = clip(text, maxBytes);
  const isInWord = /[!-~]/.test(text.charAt(clipped.length - 1));
  return clipped !== text && isInWord ? clipped.replace(/(?<=[^!-~])[!-~]+…$/, "…") : clipped;
}

/** The leading lines that fit in `maxBytes` once joined by newlines. */
export function fitLines(lines: readonly string[], maxBytes: number): Bounded<string> {
  let used = 0;
  let count = 0;
  for (const line of lines) {
    used += byteLength(line) + 1;
    if (used > maxBytes + 1) break;
    count++;
  }
  return bound(lines, count);
}

/** `text` within `maxBytes`, cut at a line where possible, with a last line that counts the cut and gives `more`. */
export function fitText(text: string, maxBytes: number, more = ""): string {
  const size = byteLength(text);
  if (size <= maxBytes) return text;
  const note = (omitted: number): string => `[${formatBytes(omitted)} left out${more && `; ${more}`}]`;
  const room = maxBytes - byteLength(note(size)) - 4;
  const lines = fitLines(text.slice(0, maxBytes).split("\n"), room).items.join("\n");
  const kept = byteLength(lines) > room / 2 ? lines : clip(text, room);
  return clip(`${kept}\n${note(size - byteLength(kept))}`, maxBytes);
}

/** A rough token count, at four bytes each. */
export function estimateTokens(text: string): number {
  return Math.ceil(byteLength(text) / 4);
}

/** A size for people: `512 B`, `4.0 KB`, `1.2 GB`, in units of 1,024. */
export function formatBytes(bytes: number): string {
  const step = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return step === 0 ? `${bytes} B` : `${(bytes / 1024 ** step).toFixed(1)} ${"KMGT"[step - 1]}B`;
}

/** A count with its noun: `1 line`, `3 lines`. */
export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}
