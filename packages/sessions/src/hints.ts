import type { Advice, HintOptions } from "@x/core";

/** A next step that a search of past conversations suggests. */
export type SessionsHint =
  /** A list left some out. */
  | { kind: "sessions.more" }
  /** A long turn was cut. */
  | { kind: "sessions.whole-turn"; session: string; line: number }
  /** The conversation goes on at `line`. */
  | { kind: "sessions.next-page"; session: string; line: number }
  /** No conversation has the id. */
  | { kind: "sessions.list" };

function forCommandLine(hint: SessionsHint): string {
  switch (hint.kind) {
    case "sessions.more":
      return "narrow it, or add --limit N or --all";
    case "sessions.whole-turn":
      return `--from ${hint.line} --limit 1`;
    case "sessions.next-page":
      return `go on with: waymark sessions show ${hint.session} --from ${hint.line}`;
    case "sessions.list":
      return "See `waymark sessions list`. For another repository's, add --everywhere.";
  }
}

/** A hint in the reader's words, which by default are those of the command line. */
export function renderHint(hint: SessionsHint, { wordHint }: HintOptions<SessionsHint> = {}): string {
  return wordHint?.(hint) ?? forCommandLine(hint);
}

/** A hint as the options of an error. */
export function advise(next: SessionsHint): Advice {
  return { hint: forCommandLine(next), next };
}
