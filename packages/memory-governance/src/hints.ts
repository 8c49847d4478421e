import type { Advice, HintOptions } from "@x/core";

/** A next step that memory suggests. */
export type MemoryHint =
  /** A list left some out. */
  | { kind: "memory.more" }
  /** A record was cut. */
  | { kind: "memory.whole"; id: string }
  /** No record has the id. */
  | { kind: "memory.list" }
  /** A claim was saved unasked. Only a person can take it back. */
  | { kind: "memory.undo"; id: string }
  /** Candidates wait for a person. */
  | { kind: "memory.review" }
  /** Imported candidates wait for a person. */
  | { kind: "memory.review-imports" }
  /** A daily note was treated as a record. */
  | { kind: "memory.promote"; id: string }
  /** A record that is out of use was treated as one in force. */
  | { kind: "memory.add-again" };

function forCommandLine(hint: MemoryHint): string {
  switch (hint.kind) {
    case "memory.more":
      return "add --all to see them";
    case "memory.whole":
      return "add --json for all of it";
    case "memory.list":
      return "See `waymark memory list` and `waymark memory inbox`.";
    case "memory.undo":
      return `waymark memory undo ${hint.id}`;
    case "memory.review":
      return "waymark memory inbox";
    case "memory.review-imports":
      return "waymark memory inbox, or waymark memory approve --all --from import";
    case "memory.promote":
      return "Promote it with `waymark memory promote`.";
    case "memory.add-again":
      return "To bring the claim back, use `waymark memory add`.";
  }
}

/** A hint in the reader's words, which by default are those of the command line. */
export function renderHint(hint: MemoryHint, { wordHint }: HintOptions<MemoryHint> = {}): string {
  return wordHint?.(hint) ?? forCommandLine(hint);
}

/** A hint as the options of an error. */
export function advise(next: MemoryHint): Advice {
  return { hint: forCommandLine(next), next };
}
