import { type ErrorCode, WaymarkError } from "@x/core";

/** A next step for the reader. It is data, so that each surface can name its own command or argument. */
export type Hint =
  /** Read more of a capture, by lines or by search. */
  | { kind: "more"; id: string }
  /** Get a capture's exact bytes. */
  | { kind: "raw"; id: string }
  /** Read these lines of a capture. */
  | { kind: "lines"; id: string; from: number; to: number }
  /** Read on in one very long line. */
  | { kind: "column"; id: string; line: number; column: number }
  /** Compare two captures. */
  | { kind: "diff"; before: string; after: string }
  /** Get the matches of a search that did not fit. */
  | { kind: "more-matches" }
  /** Get the rows of a transform that did not fit. */
  | { kind: "more-rows" }
  /** Get the lines of a diff that did not fit. */
  | { kind: "more-changes" }
  /** Get the captures of a list that did not fit. */
  | { kind: "more-captures" }
  /** See which captures are kept. */
  | { kind: "list" }
  /** End a capture's command. */
  | { kind: "cancel"; id: string }
  /** Delete a capture. */
  | { kind: "forget"; id: string }
  /** Run a long command in the foreground. */
  | { kind: "foreground" }
  /** Give a shell line to a shell. */
  | { kind: "shell" };

/** Words a hint for one kind of reader. `""` leaves the hint out, and `undefined` gives the command line's words. */
export type WordHint = (hint: Hint) => string | undefined;

function commandLineWords(hint: Hint): string {
  switch (hint.kind) {
    case "more":
      return `More: waymark out show ${hint.id} FROM-TO, or out search ${hint.id} TEXT`;
    case "raw":
      return `\`waymark out raw ${hint.id}\` has the exact bytes.`;
    case "lines":
      return `ask for ${hint.from}-${hint.to}`;
    case "column":
      return `go on from column ${hint.column}`;
    case "diff":
      return `\`waymark out diff ${hint.before} ${hint.after}\` has them`;
    case "more-matches":
      return "narrow the search, or raise the limit and budget";
    case "more-rows":
      return "add a step such as top or count, or raise the budget";
    case "more-changes":
      return "raise the budget";
    case "more-captures":
      return "raise the limit";
    case "list":
      return "see `waymark out list`";
    case "cancel":
      return `End it first: waymark out cancel ${hint.id}`;
    case "forget":
      return `Remove this one with \`waymark out forget ${hint.id}\`.`;
    case "foreground":
      return "Run it without --background. Codex lets you poll a long command, and the output is kept either way.";
    case "shell":
      return "A shell line needs its shell: sh -c '…'.";
  }
}

/** A hint in the words of `word`, or else of the command line. */
export function renderHint(hint: Hint, word?: WordHint): string {
  return word?.(hint) ?? commandLineWords(hint);
}

/** A statement and then its hint, unless the reader has no use for that hint. */
export function withHint(statement: string, separator: string, hint: Hint, word?: WordHint): string {
  const words = renderHint(hint, word);
  return words ? `${statement}${separator}${words}` : statement;
}

/** An error whose next step the store words again for its own reader. */
export class HintedError extends WaymarkError {
  readonly next: Hint;

  constructor(code: ErrorCode, message: string, next: Hint, word?: WordHint) {
    const words = renderHint(next, word);
    super(code, message, { hint: words ? words.charAt(0).toUpperCase() + words.slice(1) : undefined });
    this.next = next;
  }
}
