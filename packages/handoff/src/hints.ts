import type { Advice, HintOptions } from "@x/core";

/** A next step that the notebook or a handoff suggests. */
export type HandoffHint =
  /** A brief or a request was cut. */
  | { kind: "handoff.whole"; id: string }
  /** A list of handoffs left some out. */
  | { kind: "handoff.more" }
  /** There are several handoffs to go on with. */
  | { kind: "handoff.choose" }
  /** No handoff has the id. */
  | { kind: "handoff.list" }
  /** An index left pages out. */
  | { kind: "handoff.more-pages" };

function forCommandLine(hint: HandoffHint): string {
  switch (hint.kind) {
    case "handoff.whole":
      return `all of it: waymark resume ${hint.id} --all`;
    case "handoff.more":
      return "add --all";
    case "handoff.choose":
      return "Choose one with `waymark resume ID`.";
    case "handoff.list":
      return "See `waymark resume --list`.";
    case "handoff.more-pages":
      return "waymark note list --all";
  }
}

/** A hint in the reader's words, which by default are those of the command line. */
export function renderHint(hint: HandoffHint, { wordHint }: HintOptions<HandoffHint> = {}): string {
  return wordHint?.(hint) ?? forCommandLine(hint);
}

/** A hint as the options of an error. */
export function advise(next: HandoffHint): Advice {
  return { hint: forCommandLine(next), next };
}
