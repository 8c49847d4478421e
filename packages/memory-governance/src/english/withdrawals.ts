// Sentences that take a rule back in so many words.
import { type Gist, gistOf } from "./relation.ts";
import { withoutOpening } from "./request.ts";
import { bothEnds, findSentence, ownSentences } from "./sentences.ts";

/** A sentence that takes something back. */
export interface Withdrawal {
  quote: string;
  /** What it is about. Empty in "Forget that rule." */
  subject: string;
  /** It names a rule, says that the subject is no longer used, or allows what was forbidden. */
  sort: "rule" | "disused" | "allowed";
}

const DROP =
  "(?:[^?]{2,80}, so )?(?:please )?(?:forget|drop|retire|remove|delete|scrap|undo|cancel|disregard|never mind)(?: about)?";
const RULE =
  "(?:the|that|this|my|our)(?: last)? (?:rule (?:about|on|that|against|for) ([^,;?]{2,120}?)|([^,;?]{2,80}?) rule|rule)";
const END = "(?:[,;] [^?]*|[.!]?)$";
const ONWARD = "(?:from now on|going forward|from here on)";

const WORDINGS: ReadonlyArray<readonly [Withdrawal["sort"], string]> = [
  ["rule", `^${DROP} ${RULE}${END}`],
  ["rule", `^${RULE} (?:no longer (?:applies|holds)|(?:does not|doesn't) (?:apply|hold) any ?more|is obsolete)${END}`],
  [
    "rule",
    `^(?:please )?(?:forget|disregard) (?:what I (?:said|told you) about|that(?! rule)(?= \\S+ \\S+ \\S)) ([^,;?]{2,120}?)[.!]?$`,
  ],
  ["disused", "^(?:you don'?t|you do not|no) need to ([^,?]{2,80}?) any ?more[.!]?$"],
  [
    "disused",
    "^we(?: no longer|(?:'ve| have)? stopped) (?:us(?:e|ing)|need(?:ing)?|support(?:ing)?|run(?:ning)?) ([^,?]{2,80}?)[.!]?$",
  ],
  ["disused", "^we (?:don'?t|do not) (?:use|need|support|run) ([^,?]{2,80}?) any ?more[.!]?$"],
  ["allowed", `^(?:you (?:can|may|are allowed to)|it's (?:ok|okay|fine) to) ([^,?]{2,80}?) ${ONWARD}[.!]?$`],
  ["allowed", `^${ONWARD},? (?:you (?:can|may|are allowed to)|it's (?:ok|okay|fine) to) ([^,?]{2,80}?)[.!]?$`],
];
const MENTIONS_ONE = /\brule\b|forget|disregard|no longer|stopped|any ?more|now on|going forward|here on/i;
const FOR_NOW = /\bfor (?:now|this|the moment)\b|\bthis (?:time|once)\b/i;

function readWithdrawal(quote: string): Withdrawal[] {
  const text = withoutOpening(quote).replaceAll("’", "'");
  if (!MENTIONS_ONE.test(text) || FOR_NOW.test(text)) return [];
  for (const [sort, wording] of WORDINGS) {
    const found = new RegExp(wording, "i").exec(text);
    if (found) return [{ quote, sort, subject: found[1] ?? found[2] ?? "" }];
  }
  return [];
}

/** The sentences of a user's message that take something back. */
export function findWithdrawals(message: string): Withdrawal[] {
  const text = bothEnds(message);
  if (!MENTIONS_ONE.test(text)) return [];
  const found = ownSentences(text).flatMap(readWithdrawal);
  return found.filter(({ quote }) => findSentence(quote, [text])?.qualified === false);
}

/** A test of whether a claim is about all that a withdrawal names, and is taken back by it. */
export function withdrawnBy({ subject, sort }: Withdrawal): (claim: Gist) => boolean {
  const terms = [...gistOf(subject).stances.keys()];
  return ({ stances }) => {
    // "We no longer use Jest" agrees with "Never use Jest", whereas "forget the rule about Jest" takes either back.
    const isTakenBack = (term: string): boolean =>
      sort === "rule" ? stances.has(term) : stances.get(term) === (sort === "disused");
    return terms.length > 0 && terms.every(isTakenBack);
  };
}
