// ripgrep ends a line only at `\n`. We, like editors and compilers, also end one at a `\r` that stands alone.

/** Turns ripgrep's line and offset into ours. */
export type FromRipgrep = (line: number, offset: number) => [line: number, offset: number];

const SAME: FromRipgrep = (line, offset) => [line, offset];

export function fromRipgrepIn(bytes: Buffer): FromRipgrep {
  // A zero byte means UTF-16, in which each `\r` would seem to stand alone.
  const raw = bytes.includes("\r") && !bytes.includes(0) ? bytes.toString("latin1") : "";
  if (!/\r[^\r\n]/.test(raw)) return SAME;
  const lines = raw.split("\n");
  const breaksIn = (text: string): number => text.split("\r").length - 1;
  let next = 1;
  const starts = lines.map((text) => {
    const start = next;
    next += 1 + breaksIn(text.slice(0, text.search(/[^\r]\r*$|^\r*$/)));
    return start;
  });
  return (line, offset) => {
    const before = (lines[line - 1] ?? "").slice(0, offset);
    return [(starts[line - 1] ?? line) + breaksIn(before), offset - before.lastIndexOf("\r") - 1];
  };
}
