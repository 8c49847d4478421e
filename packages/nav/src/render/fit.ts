import { byteLength, clip, fitLines, plural, stripControls } from "@x/core";

/** Options of every renderer. */
export interface RenderOptions {
  /** The most bytes of text. */
  budget?: number | undefined;
}

/** The body and then the notes, within the budget. Notes say what is missing or unsure, so they are cut last. */
export function fit(body: string[], notes: (string | false | 0 | undefined)[], budget = 24 << 10): string {
  const tail = notes.filter((note) => typeof note === "string" && note).map((note) => `[${note}]`);
  const whole = stripControls([...body, ...tail].join("\n"));
  if (byteLength(whole) <= budget) return whole;
  const cut = (count: number): string => `[${plural(count, "more line")} over the budget; ask for less, or raise it]`;
  const { items, omitted } = fitLines(body, budget - byteLength([cut(body.length), ...tail].join("\n")) - 1);
  return clip(stripControls([...items, cut(omitted), ...tail].join("\n")), budget);
}

/** `12`, or `12-30`. */
export function range({ startLine, endLine }: { startLine: number; endLine: number }): string {
  return startLine === endLine ? String(startLine) : `${startLine}-${endLine}`;
}

/** A signature without the words that nearly every definition has. */
export function brief(signature: string): string {
  return signature.replace(/^(?:export |declare )+(?!default)/, "");
}
