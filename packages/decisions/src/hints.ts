import type { Advice, HintOptions } from "@x/core";

/** A next step that a list of decisions, or a failed call, suggests. */
export type DecisionsHint =
  /** A list left some out. */
  | { kind: "decisions.more" }
  /** A decision was cut. */
  | { kind: "decisions.whole"; id: string }
  /** No decision has the id. */
  | { kind: "decisions.list" };

function forCommandLine(hint: DecisionsHint): string {
  switch (hint.kind) {
    case "decisions.more":
      return "add --all to see them";
    case "decisions.whole":
      return "add --json for all of it";
    case "decisions.list":
      return "See `waymark dec list`.";
  }
}

/** A hint in the reader's words, which by default are those of the command line. */
export function renderHint(hint: DecisionsHint, { wordHint }: HintOptions<DecisionsHint> = {}): string {
  return wordHint?.(hint) ?? forCommandLine(hint);
}

/** A hint as the options of an error. */
export function advise(next: DecisionsHint): Advice {
  return { hint: forCommandLine(next), next };
}
