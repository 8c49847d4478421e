import { clip, fitLines, maskSecrets, oneLine } from "@x/core/internal";
import { reviewCall } from "./judge.ts";
import { type Command, readCommand } from "./line.ts";
import { graver } from "./rule.ts";
import type { Review, ReviewedCommand } from "./types.ts";

function describe({ text, reason }: ReviewedCommand): string {
  return `\`${clip(oneLine(maskSecrets(text.slice(0, 2000))), 120)}\` ${clip(oneLine(reason), 160)}`;
}

/**
 * Finds every command that a Bash command line, or a program with its arguments, would run, and classes each. It runs
 * nothing, reads no file and never throws.
 */
export function reviewCommand(command: Command): Review {
  const { calls, errors } = readCommand(command);
  const commands = calls.flatMap(reviewCall);
  const gravest = commands.length > 0 ? commands.reduce(graver) : undefined;
  let verdict: Pick<Review, "effect" | "reason"> = { effect: "read-only", reason: "Every command only reads." };
  if (errors.length > 0) verdict = { effect: "unknown", reason: `The shell text does not parse: ${errors[0]}.` };
  if (gravest) verdict = graver(verdict, { effect: gravest.effect, reason: `${describe(gravest)}.` });
  return { ...verdict, commands, errors };
}

/** A review as text: the verdict, then a line for each command. */
export function renderReview(review: Review, budget = 4096): string {
  const lines = review.commands.map((command) => {
    const via = command.via.length > 0 ? ` (through ${clip(oneLine(command.via.join(", ")), 80)})` : "";
    return `- ${command.effect}: ${describe(command)}${via}`;
  });
  const { items, omitted } = fitLines([`${review.effect}: ${review.reason}`, ...lines], budget - 30);
  return [...items, ...(omitted > 0 ? [`[${omitted} more commands]`] : [])].join("\n");
}
