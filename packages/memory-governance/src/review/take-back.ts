// A rule that one sentence saved is taken back by one. Any other record needs a yes from the person.
import { clip } from "@x/core";
import { findWithdrawals, type Withdrawal, withdrawnBy } from "../english/withdrawals.ts";
import { cleanRemark } from "../record/content.ts";
import { isLive, type MemoryRecord } from "../record/record.ts";
import { holdsOn } from "../record/scope.ts";
import type { Store } from "../store/store.ts";
import { gistOfRecord } from "./neighbours.ts";
import { type Outcome, type Ruling, ruling } from "./outcome.ts";
import { stepRuler, writeRulings } from "./plan.ts";

const MAX_ASKED = 3;
/** These may be about the code, or about this task alone. */
const UNSURE = /\b(?:remove|delete|drop|disregard|never mind|what I (?:said|told)|forget that (?!rule|last))/i;

/** Options of `takeBack`. */
export interface TakeBackOptions {
  /** The id of the record that "that rule" would mean: the last one that was saved or quoted in this conversation. */
  latest?: string;
}

function recordsMeant(store: Store, withdrawal: Withdrawal, latest: string | undefined): MemoryRecord[] {
  const branch = store.branch();
  const live = store.records().filter((record) => isLive(record) && holdsOn(record.scope, branch));
  const takesBack = withdrawnBy(withdrawal);
  if (withdrawal.subject) return live.filter((record) => takesBack(gistOfRecord(record)));
  // "Remove that rule" may be about the code, as with a linter's rule.
  if (!/\bforget\b/i.test(withdrawal.quote) && !latest) return [];
  const named = live.filter(({ id }) => id === latest);
  return named.length > 0 ? named : live.filter(({ provenance }) => provenance.channel === "user").slice(-1);
}

export function takeBack(store: Store, message: string, { latest }: TakeBackOptions): Outcome[] {
  return findWithdrawals(message).flatMap((withdrawal) => {
    const records = recordsMeant(store, withdrawal, latest);
    const reason = cleanRemark(`the user said: ${clip(withdrawal.quote, 300)}`);
    const isPlain = withdrawal.sort !== "disused" && !UNSURE.test(withdrawal.quote);
    const rulings = records.slice(0, MAX_ASKED).map((record): Ruling => {
      const { id, reviewed, provenance } = record;
      const isSure = isPlain && records.length === 1 && (withdrawal.subject !== "" || id === latest);
      if (isSure && !reviewed && provenance.channel === "user" && store.options.review !== "strict") {
        return ruling("saved", "", record, [{ type: "marked", record: id, by: "user", status: "deprecated", reason }]);
      }
      return stepRuler(store)({ action: "retire", record: id, reason, source: { channel: "user" } });
    });
    return writeRulings(store, rulings);
  });
}
