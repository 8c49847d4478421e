import { findRules } from "../english/find-rules.ts";
import { findSentence, ownSentences } from "../english/sentences.ts";
import type { Finding, PastTurn } from "./types.ts";

const WITHDRAWS = [
  /^(?:\w+, )?we(?: no longer|(?:['’]ve| have)? stopped) (?:us(?:e|ing)|need(?:ing)?|support(?:ing)?|run(?:ning)?) ([^,?]{2,80}?)[.!]?$/i,
  /^(?:\w+, )?we (?:don['’]?t|do not) (?:use|need|support|run) ([^,?]{2,80}?) any ?more[.!]?$/i,
  /^(?:please )?(?:forget|drop|retire) (?:the|that|my|our) rule (?:about|on|that) ([^?]{2,120}?)[.!]?$/i,
];

export const isUsers = ({ role, typed }: PastTurn): boolean => role === "user" && typed;

/** The rules that a user's turn states or takes back. */
export function extractByRules(conversation: string, turn: PastTurn): Finding[] {
  if (!isUsers(turn)) return [];
  const text = turn.text.slice(0, 20_000);
  const withdrawals = ownSentences(text).flatMap((quote): Finding[] => {
    const subject = WITHDRAWS.map((wording) => wording.exec(quote)?.[1]).find(Boolean);
    const isPlain = subject && findSentence(quote, [text])?.qualified === false;
    return isPlain ? [{ says: "withdrawal", conversation, turn, quote, subject }] : [];
  });
  const rules = findRules(turn.text).map(
    (rule): Finding => ({ says: "claim", by: "rules", conversation, turn, ...rule }),
  );
  return [...rules, ...withdrawals];
}
