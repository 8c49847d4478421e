import { searchTerms } from "@x/core";
import { isCommonTerm } from "../recall/terms.ts";
import { codeWordsOf } from "../record/content.ts";
import { ideaOf, isAmbient, rivalsOf, synonymsOf, weightOf } from "./vocabulary.ts";

/** A claim reduced to what comparing needs. */
export interface Gist {
  /** Each subject term, and whether the claim is for it (`true`) or against it. */
  stances: Map<string, boolean>;
  /** What follows a word of choice, as `pnpm` does in "use pnpm". */
  choice: string | undefined;
  /** Its flags, paths and identifiers, as they are spelled. */
  code: string[];
}

/**
 * `opposes` says the contrary; `differs` gives another value for the same thing; `repeats` and `resembles` agree.
 * `concerns` is on the same subject, and may do either.
 */
export type Relation = "opposes" | "differs" | "repeats" | "resembles" | "concerns";

/** Claims that agree share at least this much of their terms. */
const RESEMBLES = 0.6;
const REPEATS = 0.85;
const NEGATOR =
  /\b(?:never|not|no|cannot|avoid|skip|stop (?=\w+ing)|without|instead of|rather than|dropped|unsupported)\b|n['’]t\b|不|禁止/i;
const CLAUSE = /[,;:.]\s|\s(?=(?:but|instead of|rather than|without)\b)/i;
const DOUBLE_NEGATIVE = /\b(?:never|do not|don['’]t)\b([^,;.]{0,80}?)\b(?:skip|forget|omit|without)\b/gi;
// The choice in "sessions are kept in Redis" is Redis, whatever the verb.
const CHOOSES =
  /\b(?:(?:is|are) (?:\w+ed|kept|held|written|built|run|done|sent|made) (?:in|on|with|by|as|at|under|through|via|to)|uses?|prefers?|is|are|with)\s+(.+)/is;

const ideasIn = (text: string): string[] =>
  searchTerms(text)
    .filter((term) => !isCommonTerm(term))
    .map(ideaOf);

export function gistOf(claim: string): Gist {
  const stances = new Map<string, boolean>();
  for (const clause of claim.replace(DOUBLE_NEGATIVE, "$1").split(CLAUSE)) {
    const at = clause.search(NEGATOR);
    // In "use pnpm not npm" only the end is denied; in "tabs are not allowed" all of it is.
    const split = at > 0 && /\b(?:use|prefer)\b/i.test(clause.slice(0, at)) ? at : at < 0 ? clause.length : 0;
    for (const [part, stance] of [
      [clause.slice(0, split), true],
      [clause.slice(split), false],
    ] as const) {
      for (const term of ideasIn(part)) if (!stances.has(term)) stances.set(term, stance);
    }
  }
  const chosen = CHOOSES.exec(claim)?.[1] ?? "";
  return { stances, choice: ideasIn(chosen).find((term) => stances.get(term)), code: codeWordsOf(claim) };
}

/** The terms that a claim which bears on this one would hold, in groups that each stand for one of its ideas. */
export function lookupTerms({ stances }: Gist): Array<{ terms: string[]; weight: number }> {
  return [...stances.keys()].map((idea) => ({
    terms: [...new Set([...synonymsOf(idea), ...rivalsOf(idea)])],
    weight: Math.max(0.1, weightOf(idea)),
  }));
}

/** What a claim is about. Rivals are one subject: a claim on npm concerns one on pnpm. */
function subjectOf({ stances }: Gist): Map<string, number> {
  return new Map([...stances.keys()].map((idea) => [rivalsOf(idea)[0] ?? idea, weightOf(idea)]));
}

const LEAN = 0.65;

/** From 0 to 1: how much of their subjects two claims share. */
export function closenessOf(a: Gist, b: Gist): number {
  const ours = subjectOf(a);
  const theirs = subjectOf(b);
  const total = (weights: Iterable<number>): number => [...weights].reduce((sum, weight) => sum + weight, 0);
  const common = [...ours].filter(([idea, weight]) => weight > 0 && theirs.has(idea));
  if (common.length < 2 && common.every(([idea]) => isAmbient(idea))) return 0;
  const shared = total(common.map(([, weight]) => weight));
  const [small = 0, large = 0] = [total(ours.values()), total(theirs.values())].sort((x, y) => x - y);
  // A claim that goes on to give its reasons is not much further off for that.
  return shared / (small ** LEAN * large ** (1 - LEAN));
}

/** Whether two claims spell one flag or name in different ways, as with `-d` and `-D`. */
function isRespelled(a: Gist, b: Gist): boolean {
  const own = a.code.filter((word) => !b.code.includes(word));
  const theirs = b.code.filter((word) => !a.code.includes(word));
  const isFlag = (word: string): boolean => word.startsWith("-");
  return own.some((word) =>
    theirs.some((other) => other.toLowerCase() === word.toLowerCase() || (isFlag(word) && isFlag(other))),
  );
}

/** How two claims bear on each other, going by their words. It is a hint for a reviewer, never a verdict. */
export function relate(a: Gist, b: Gist): Exclude<Relation, "concerns"> | undefined {
  const shared = [...a.stances.keys()].filter((term) => b.stances.has(term));
  const own = ({ stances }: Gist): string[] => [...stances.keys()].filter((term) => !shared.includes(term));
  const onlyA = own(a);
  const onlyB = own(b);
  const smaller = Math.min(a.stances.size, b.stances.size);
  if (smaller === 0) return undefined;
  const opposed = shared.filter((term) => a.stances.get(term) !== b.stances.get(term));
  // One word in common proves little, unless it is most of what both claims say.
  const sameSubject = shared.length / smaller >= 0.6 && (shared.length > 1 || onlyA.length + onlyB.length <= 1);
  if (opposed.length > 0 && sameSubject) return "opposes";

  const restAgrees = shared.length >= (smaller - 1) * 0.6;
  const favoured = (gist: Gist, terms: string[]): string[] => terms.filter((term) => gist.stances.get(term));
  const rivalled = favoured(a, onlyA).some((term) =>
    favoured(b, onlyB).some((other) => rivalsOf(term).includes(other)),
  );
  const rechosen = onlyA.includes(a.choice ?? "") && onlyB.includes(b.choice ?? "");
  if (rivalled && restAgrees && (shared.length > 0 || rechosen)) return "opposes";
  if (opposed.some((term) => rivalsOf(term).length > 0)) return "differs";
  const numbered = [onlyA, onlyB].every((terms) => terms.length > 0 && terms.every((term) => /\d/.test(term)));
  if ((numbered || rechosen) && shared.length > 0 && restAgrees) return "differs";

  const likeness = shared.length / (shared.length + onlyA.length + onlyB.length);
  if (opposed.length > 0 || likeness < RESEMBLES) return undefined;
  if (isRespelled(a, b)) return "differs";
  return likeness >= REPEATS ? "repeats" : "resembles";
}

/** How many of a claim's terms another may lack, and still repeat it. */
export const termsToSpare = ({ stances }: Gist): number => Math.ceil(stances.size * (1 - REPEATS));

/** A quick test that `relate` could find that two claims repeat or resemble each other. */
export function mayAgree(a: Gist, b: Gist): boolean {
  let shared = 0;
  for (const term of a.stances.keys()) if (b.stances.has(term)) shared++;
  return shared / (a.stances.size + b.stances.size - shared) >= RESEMBLES;
}
