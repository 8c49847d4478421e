/** One line of a file that is not blank, with the bytes that it covers. */
export interface Line {
  text: string;
  start: number;
  end: number;
}

/** Where each line starts and ends, blank ones too. */
export function* rangesOf(bytes: Buffer, from = 0): Generator<readonly [start: number, end: number]> {
  for (let start = from; start < bytes.length; ) {
    const newline = bytes.indexOf(10, start);
    const end = newline < 0 ? bytes.length : newline;
    yield [start, end];
    start = end + 1;
  }
}

export function linesOf(bytes: Buffer): Line[] {
  const lines = [...rangesOf(bytes)].map(([start, end]) => ({
    text: bytes.toString("utf8", start, end).trim(),
    start,
    end,
  }));
  return lines.filter(({ text }) => text !== "");
}

/** The object on a line, or `undefined` if the line is damaged, as when its writer was killed. */
export function parseLine(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** An editor may have saved a log as UTF-16. None of its lines loads then, though none is damaged. */
export const isUtf16 = (bytes: Buffer): boolean => bytes[0] === 0xff || bytes[0] === 0xfe;
