import { searchTerms } from "@x/core";

let common: ReadonlySet<string> | undefined;

/** Whether a term is so usual in rules and requests that sharing it says nothing about the subject. */
export function isCommonTerm(term: string): boolean {
  common ??= new Set(
    searchTerms(`always never not no don doesn dont cannot must use prefer avoid make sure please now instead rather
    longer stop before only every get got set need want like know tell way best good new thing one work run add fix
    project repo repository code file let help yes ok okay thanks thank continue go ahead out up`),
  );
  return common.has(term);
}

/** The terms of a text that say what it is about. */
export function subjectTerms(text: string): Set<string> {
  return new Set(searchTerms(text).filter((term) => !isCommonTerm(term)));
}
