import { byteLength, clip, fitLines, type HintOptions, plural, stripControls } from "@x/core/internal";
import { type NavHint, renderHint } from "../hints.ts";

/** Options of every renderer. */
export interface RenderOptions extends HintOptions<NavHint> {
  /** The most bytes of text. */
  budget?: number | undefined;
}

/** The body and then the notes, within the budget. Notes say what is missing or unsure, so they are cut last. */
export function fit(body: string[], notes: (string | false | 0 | undefined)[], options: RenderOptions): string {
  const { budget = 24 << 10 } = options;
  const tail = notes.filter((note) => typeof note === "string" && note).map((note) => `[${note}]`);
  const whole = stripControls([...body, ...tail].join("\n"));
  if (byteLength(whole) <= budget) return whole;
  const next = renderHint({ kind: "nav.over-budget" }, options);
  const cut = (count: number): string => `[${plural(count, "more line")} over the budget; ${next}]`;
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
