import { byteLength, clip, oneLine } from "@x/core/internal";
import type { Choice } from "../record/decision.ts";
import { MAX_LIST, MAX_TEXT_BYTES } from "../record/validate.ts";
import type { Draft } from "./types.ts";

/** All the options that were not taken share this much, which keeps a decision under its limit. */
const ALTERNATIVES_BYTES = 48_000;

/** A record cut to the limits of a decision, since its start is worth more than a refusal. Its file has the rest. */
export function fitted(draft: Draft, warn: (problem: string) => void): Draft {
  let wasCut = false;
  function cut(text: string, bytes: number): string {
    wasCut ||= byteLength(text) > bytes;
    return clip(text, bytes);
  }
  const textOf = (choice: Draft["choices"][number]): string => (typeof choice === "string" ? choice : choice.text);
  const key = (choice: Draft["choices"][number]): string => oneLine(textOf(choice)).normalize("NFKC").toLowerCase();
  const chosen = draft.choices[draft.chosen - 1];
  const keys = new Set(chosen === undefined ? [] : [key(chosen)]);
  const isNew = (choice: Draft["choices"][number]): boolean =>
    keys.size < MAX_LIST && keys.size < keys.add(key(choice)).size;
  const kept = draft.choices.filter((choice, at) => at === draft.chosen - 1 || isNew(choice));
  wasCut = keys.size === MAX_LIST && kept.length < draft.choices.length;
  const share = Math.floor(ALTERNATIVES_BYTES / kept.length / 3);

  function fitReasons(reasons: readonly string[] = []): string[] {
    const isLong = byteLength(reasons.join("\n")) > Math.min(share, MAX_TEXT_BYTES);
    return isLong ? [cut(reasons.join("\n"), share)] : [...reasons];
  }
  const choices = kept.map((choice): string | Choice => {
    const text = cut(textOf(choice), choice === chosen ? MAX_TEXT_BYTES : share);
    return typeof choice === "string" ? text : { text, pros: fitReasons(choice.pros), cons: fitReasons(choice.cons) };
  });
  const result = {
    ...draft,
    context: cut(draft.context, MAX_TEXT_BYTES),
    choices,
    chosen: chosen === undefined ? draft.chosen : kept.indexOf(chosen) + 1,
    rationale: draft.rationale && cut(draft.rationale, MAX_TEXT_BYTES),
  };
  if (wasCut) warn("it is longer than a decision can be, so the end of a section was left out");
  return result;
}
