import { hashOf } from "@x/core/internal";
import type { SearchIndex } from "../recall/search-index.ts";
import { claimKey } from "../record/content.ts";
import type { MemoryRecord } from "../record/record.ts";
import { asOf, type Store } from "../store/store.ts";
import { readByAllTest } from "./instructions.ts";

/** What is known when proposals are judged. A plan adds its own steps to it as it goes. */
export interface Survey {
  index: SearchIndex;
  /** Records by `claimKey`. */
  byClaim: Map<string, MemoryRecord[]>;
  /** The wordings that a person has since corrected, by `claimKey`. */
  corrected: Map<string, string[]>;
  /** Records by the digest of an import key or, once purged, of a claim. */
  byDigest: Map<string, MemoryRecord | undefined>;
  /** The records that this plan puts in force. */
  planned: MemoryRecord[];
  /** Whether every host reads this in the project's instruction files. */
  isReadByAll(claim: string): boolean;
}

/** Stands in for text that must be recognised and not kept. */
export function digestOf(text: string): string {
  return hashOf(text, 24);
}

export function surveyOf(store: Store): Survey {
  const now = store.now();
  const survey: Survey = {
    index: store.index(),
    byClaim: new Map(),
    corrected: new Map(),
    byDigest: new Map(),
    planned: [],
    isReadByAll: readByAllTest(store.options),
  };
  for (const entry of store.entries().values()) {
    const { record, events } = entry;
    if (record) {
      entry.key ??= claimKey(record.claim);
      noteClaim(survey, asOf(record, now), entry.key);
    }
    for (const event of events) {
      if ("importKey" in event && event.importKey) survey.byDigest.set(event.importKey, record);
      if (event.type === "purged") for (const key of event.keys) survey.byDigest.set(key, undefined);
      const claim = event.type === "created" ? event.content.claim : event.type === "revised" && event.changes.claim;
      if (!record || !claim || claim === record.claim) continue;
      const key = claimKey(claim);
      survey.corrected.set(key, [...(survey.corrected.get(key) ?? []), claim]);
    }
  }
  return survey;
}

export function noteClaim({ byClaim }: Survey, record: MemoryRecord, key = claimKey(record.claim)): void {
  const twins = byClaim.get(key);
  if (twins) twins.push(record);
  else byClaim.set(key, [record]);
}
