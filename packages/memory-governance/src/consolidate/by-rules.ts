import { findRules } from "../english/find-rules.ts";
import { retiredSubject } from "../english/questions.ts";
import { findSentence, ownSentences } from "../english/sentences.ts";
import type { Finding, PastTurn } from "./types.ts";

export const isUsers = ({ role, typed }: PastTurn): boolean => role === "user" && typed;

/** The rules that a user's turn states or takes back. */
export function extractByRules(conversation: string, turn: PastTurn): Finding[] {
  if (!isUsers(turn)) return [];
  const text = turn.text.slice(0, 20_000);
  const withdrawals = ownSentences(text).flatMap((quote): Finding[] => {
    const subject = retiredSubject(quote);
    const isPlain = subject && findSentence(quote, [text])?.qualified === false;
    return isPlain ? [{ says: "withdrawal", conversation, turn, quote, subject }] : [];
  });
  const rules = findRules(turn.text).map(
    (rule): Finding => ({ says: "claim", by: "rules", conversation, turn, ...rule }),
  );
  return [...rules, ...withdrawals];
}
