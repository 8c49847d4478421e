import { findRules } from "../english/find-rules.ts";
import { findWithdrawals } from "../english/withdrawals.ts";
import type { Finding, PastTurn } from "./types.ts";

export const isUsers = ({ role, typed }: PastTurn): boolean => role === "user" && typed;

/** The rules that a user's turn states or takes back in so many words. */
export function extractByRules(conversation: string, turn: PastTurn): Finding[] {
  if (!isUsers(turn)) return [];
  const place = { conversation, turn, speaker: "user" } as const;
  const rules = findRules(turn.text).map(
    ({ quote, claim, kind }): Finding => ({ says: "claim", by: "rules", content: { claim, kind }, quote, ...place }),
  );
  const withdrawals = findWithdrawals(turn.text).map(
    (withdrawal): Finding => ({ says: "withdrawal", withdrawal, quote: withdrawal.quote, ...place }),
  );
  return [...rules, ...withdrawals];
}
