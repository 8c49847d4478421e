import { createTermSplitter } from "@x/core";
import { type Choice, chosenOf, type Decision, type DecisionContent } from "../record/decision.ts";

/** Earlier decisions on the same question, going by their words. Each list holds the three newest. */
export interface Precedents {
  /** Those that made the same choice. */
  repeats: Decision[];
  /** Those that made another. */
  reverses: Decision[];
}

const FILLER: ReadonlySet<string> = /* @__PURE__ */ new Set([
  "us",
  "choos",
  "pick",
  "need",
  "decid",
  "keep",
  "switch",
  "go",
  "choic",
]);

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

export function precedentsOf(content: DecisionContent, earlier: Iterable<Decision>): Precedents {
  const split = createTermSplitter();
  const termsOf = (text: string): Set<string> => {
    const terms = split(text).filter((term) => !FILLER.has(term));
    return new Set(terms.length > 0 ? terms : [text.toLowerCase()]);
  };
  const subject = termsOf(content.context);
  const choices = content.choices.map(({ text }) => termsOf(text));

  /** Which of the new choices this one is, from 1, or 0 for none. */
  function counterpart({ text }: Choice): number {
    const terms = termsOf(text);
    const scores = choices.map((choice) => likeness(choice, terms));
    const best = Math.max(...scores);
    return best >= 0.5 ? scores.indexOf(best) + 1 : 0;
  }

  const found: Precedents = { repeats: [], reverses: [] };
  for (const decision of earlier) {
    const named = content.supersedes.includes(decision.id);
    if (decision.status !== "current" && !named) continue;
    const closeness = likeness(subject, termsOf(decision.context));
    const sameFile = decision.files.some((file) => content.files.includes(file));
    if (closeness === 0 && !sameFile && !named) continue;
    const common = new Set(decision.choices.map(counterpart).filter(Boolean)).size;
    // The more choices two decisions share, the less alike their wording needs to be.
    const needed = common >= 2 ? (sameFile ? 0 : 0.2) : common === 1 ? (sameFile ? 0.2 : 0.45) : 0.8;
    if (closeness < needed && !(named && common > 0)) continue;
    (counterpart(chosenOf(decision)) === content.chosen ? found.repeats : found.reverses).push(decision);
  }
  return { repeats: found.repeats.slice(0, 3), reverses: found.reverses.slice(0, 3) };
}
