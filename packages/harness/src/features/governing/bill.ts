// The bill, with the same figures and sentences as `stats`.
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { PARTS } from "../bill/parts.ts";
import { unknownModelsLine } from "../bill/text.ts";
import type { Spending, SpendingOptions } from "../bill/types.ts";
import { describeSpend } from "../learning/ledger.ts";
import { gatherAccount } from "../upkeep/stats.ts";
import { billRows, headline, usageLines } from "../upkeep/stats-text.ts";

export interface BillOverview {
  spending: Spending;
  parts: typeof PARTS;
  /** What Waymark saved and spent, in tokens. */
  own: { savedTokens: number; headline: string; rows: Array<[label: string, tokens: number]> };
  /** On the cache, Waymark's own requests, learning, and models without a price. */
  remarks: string[];
  caveats: string[];
}

export async function billOverview(libraries: WiredLibraries, options: SpendingOptions): Promise<BillOverview> {
  const account = await gatherAccount(libraries, options);
  const { spending, savedTokens, caveats } = account;
  const remarks = [...usageLines(account), describeSpend(account.learning), unknownModelsLine(spending)].filter(
    Boolean,
  );
  return {
    spending,
    parts: PARTS,
    own: { savedTokens, headline: headline(account), rows: billRows(account) },
    remarks,
    caveats,
  };
}
