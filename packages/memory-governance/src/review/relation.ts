import { searchTerms } from "@x/core";
import { isCommonTerm } from "../recall/terms.ts";

/** A claim reduced to what comparing needs. */
export interface Gist {
  /** Each subject term, and whether the claim is for it (`true`) or against it. */
  stances: Map<string, boolean>;
  /** What follows a word of choice, as `pnpm` does in "use pnpm". */
  choice: string | undefined;
}

/** `opposes` says the contrary; `differs` gives another value for the same thing; `repeats` and `resembles` agree. */
export type Relation = "opposes" | "differs" | "repeats" | "resembles";

const NEGATOR =
  /\b(?:never|not|no|cannot|avoid|skip|stop (?=\w+ing)|without|instead of|rather than|dropped|unsupported)\b|n['’]t\b|不|禁止/i;
const CLAUSE = /[,;:.]\s|\s(?=(?:but|instead of|rather than|without)\b)/i;
const DOUBLE_NEGATIVE = /\b(?:never|do not|don['’]t)\b([^,;.]{0,80}?)\b(?:skip|forget|omit|without)\b/gi;
// Tools and styles of which a project normally picks one.
const RIVALS = [
  "npm pnpm yarn bun",
  "tab space",
  "jest vitest mocha",
  "pip poetri uv pipenv",
  "maven gradl",
  "postgr postgresql mysql sqlite mongodb",
  "rebas squash",
  "camelcas snakecas",
];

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
      for (const term of searchTerms(part)) if (!isCommonTerm(term) && !stances.has(term)) stances.set(term, stance);
    }
  }
  const chosen = /\b(?:uses?|prefers?|is|are|with)\s+(.+)/is.exec(claim)?.[1] ?? "";
  return { stances, choice: searchTerms(chosen).find((term) => stances.get(term)) };
}

const rivalsOf = (term: string): string[] =>
  RIVALS.map((family) => family.split(" ")).find((family) => family.includes(term)) ?? [];

/** The terms that a claim which bears on this one would hold. */
export function lookupTerms({ stances }: Gist): string[] {
  return [...new Set([...stances.keys()].flatMap((term) => [term, ...rivalsOf(term)]))];
}

/** How two claims bear on each other, going by their words. It is a hint for a reviewer, never a verdict. */
export function relate(a: Gist, b: Gist): Relation | undefined {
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
  if (opposed.length > 0 || likeness < 0.6) return undefined;
  return likeness >= 0.85 ? "repeats" : "resembles";
}
