import { type Bounded, byteLength, clip, plural, WaymarkError, withPatternDeadline } from "@x/core/internal";
import { type WordHint, withHint } from "../hints.ts";
import type { Stored } from "../store/record.ts";
import { batchesOf } from "./lines.ts";
import { NOTE_BYTES, RETRIEVAL_BYTES } from "./listing.ts";
import { maskerFor } from "./masker.ts";
import type { Stage } from "./stage.ts";

/** The rows that a transform gave and that fit. */
export interface Transformed extends Bounded<string> {
  id: string;
  notes: string[];
}

/** Runs a capture's lines through steps written `name` or `name=argument`, such as `match=ERROR`, `column=3`, `top=5`. */
export async function transform(
  stored: Stored,
  steps: readonly string[],
  { budget = RETRIEVAL_BYTES }: { budget?: number } = {},
  word?: WordHint,
): Promise<Transformed> {
  // The steps bring their parsers, which no other command should wait for.
  const { STEPS } = await import("./steps.ts");
  const { id, partial } = stored.capture;
  const result: Transformed = { id, items: [], omitted: 0, notes: [] };
  let room = budget - NOTE_BYTES;
  let first: Stage = {
    push(row) {
      const text = room > 0 ? clip(row, Math.min(4000, budget / 2)) : "";
      room -= byteLength(text) + 1;
      if (room >= 0) result.items.push(text);
      else result.omitted++;
    },
  };
  const stages: Stage[] = [];
  const skipped = new Map<string, number>();
  for (const step of steps.toReversed()) {
    const [, name = "", argument = ""] = /^(\w*)(?:[=: ](.*))?$/s.exec(step) ?? [];
    const make = Object.hasOwn(STEPS, name) ? STEPS[name] : undefined;
    if (!make)
      throw new WaymarkError("usage", `"${step}" is not a step. Choose from: ${Object.keys(STEPS).join(", ")}.`);
    first = make(argument, first.push, () => skipped.set(name, (skipped.get(name) ?? 0) + 1));
    stages.unshift(first);
  }
  const mask = maskerFor(stored);
  // Masking comes first, because a step may part a secret from the name that gives it away.
  for (const batch of batchesOf(stored)) {
    const rows = batch.length > 0 ? mask(batch.map(({ text }) => text).join("\n")).split("\n") : [];
    withPatternDeadline(() => {
      for (const row of rows) first.push(row);
    }, 5000);
  }
  withPatternDeadline(() => {
    for (const stage of stages) stage.end?.();
  }, 20_000);
  for (const [name, rows] of skipped) result.notes.push(`${name} skipped ${plural(rows, "row")} with no such value`);
  if (result.omitted > 0)
    result.notes.push(withHint(plural(result.omitted, "more row"), ": ", { kind: "output.more-rows" }, word));
  else if (result.items.length === 0) result.notes.push("no rows");
  if (partial) result.notes.push(`partial: ${partial}`);
  return result;
}

/** A transform's rows, then its notes. */
export function renderTransformed({ items, notes }: Transformed): string {
  return [...items, ...notes.map((note) => `[${note}]`)].join("\n");
}
