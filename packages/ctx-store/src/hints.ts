import { type ErrorCode, WaymarkError, type WordHint as WordAnyHint } from "@x/core";

/** A next step for the reader. It is data, so that each surface can name its own command or argument. */
export type CaptureHint =
  /** Read more of a capture, by lines or by search. */
  | { kind: "output.more"; id: string }
  /** Get a capture's exact bytes. */
  | { kind: "output.raw"; id: string }
  /** Read these lines of a capture. */
  | { kind: "output.lines"; id: string; from: number; to: number }
  /** Read on in one very long line. */
  | { kind: "output.column"; id: string; line: number; column: number }
  /** Compare two captures. */
  | { kind: "output.diff"; before: string; after: string }
  /** Get the matches of a search that did not fit. */
  | { kind: "output.more-matches" }
  /** Get the rows of a transform that did not fit. */
  | { kind: "output.more-rows" }
  /** Get the lines of a diff that did not fit. */
  | { kind: "output.more-changes" }
  /** Get the captures of a list that did not fit. */
  | { kind: "output.more-captures" }
  /** See which captures are kept. */
  | { kind: "output.list" }
  /** End a capture's command. */
  | { kind: "output.cancel"; id: string }
  /** Delete a capture. */
  | { kind: "output.forget"; id: string }
  /** Run a long command in the foreground. */
  | { kind: "output.foreground" }
  /** Give a shell line to a shell. */
  | { kind: "output.shell" };

/** Words a hint for one kind of reader. `""` leaves the hint out, and `undefined` gives the command line's words. */
export type WordHint = WordAnyHint<CaptureHint>;

function commandLineWords(hint: CaptureHint): string {
  switch (hint.kind) {
    case "output.more":
      return `More: waymark out show ${hint.id} FROM-TO, or out search ${hint.id} TEXT`;
    case "output.raw":
      return `\`waymark out raw ${hint.id}\` has the exact bytes.`;
    case "output.lines":
      return `ask for ${hint.from}-${hint.to}`;
    case "output.column":
      return `go on from column ${hint.column}`;
    case "output.diff":
      return `\`waymark out diff ${hint.before} ${hint.after}\` has them`;
    case "output.more-matches":
      return "narrow the search, or raise the limit and budget";
    case "output.more-rows":
      return "add a step such as top or count, or raise the budget";
    case "output.more-changes":
      return "raise the budget";
    case "output.more-captures":
      return "raise the limit";
    case "output.list":
      return "see `waymark out list`";
    case "output.cancel":
      return `End it first: waymark out cancel ${hint.id}`;
    case "output.forget":
      return `Remove this one with \`waymark out forget ${hint.id}\`.`;
    case "output.foreground":
      return "Run it without --background. Your shell tool lets you poll a long command, and the output is kept either way.";
    case "output.shell":
      return "A shell line needs its shell: sh -c '…'.";
  }
}

/** A hint in the words of `word`, or else of the command line. */
export function renderHint(hint: CaptureHint, word?: WordHint): string {
  return word?.(hint) ?? commandLineWords(hint);
}

/** A statement and then its hint, unless the reader has no use for that hint. */
export function withHint(statement: string, separator: string, hint: CaptureHint, word?: WordHint): string {
  const words = renderHint(hint, word);
  return words ? `${statement}${separator}${words}` : statement;
}

/** An error with its next step, in the command line's words and as data. */
export function hintedError(code: ErrorCode, message: string, next: CaptureHint): WaymarkError {
  const words = commandLineWords(next);
  return new WaymarkError(code, message, { hint: words.charAt(0).toUpperCase() + words.slice(1), next });
}
