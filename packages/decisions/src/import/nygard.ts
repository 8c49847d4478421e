import type { Markdown } from "@x/core/documents";
import { headOf, section, textOf } from "./adr.ts";
import type { Draft } from "./types.ts";

/** The record names no alternatives, so the decision has one choice. `undefined` if it is not such a record. */
export function readNygard(document: Markdown, warn: (problem: string) => void): Draft | undefined {
  const context = section(document, /^context\b/i);
  const decision = section(document, /^decisions?$/i);
  if (decision.length === 0 || context.length + section(document, /^status$/i).length === 0) return undefined;
  const head = headOf(document, warn);
  const consequences = textOf(section(document, /^consequences$/i));
  return {
    ...head,
    context: textOf(context) || (head.title ?? ""),
    choices: [textOf(decision)],
    chosen: 1,
    rationale: consequences && `Consequences: ${consequences}`,
  };
}
