import { createTermSplitter, splitWords } from "@x/core";
import MiniSearch from "minisearch";
import type { MemoryRecord } from "../record/record.ts";

/** A record that holds a term. */
export interface Posting {
  record: MemoryRecord;
  /** Whether the term is in its topic or tags. */
  labelled: boolean;
  /** `false` if the term only begins one of its words. */
  exact: boolean;
}

/** Finds records by stemmed term. */
export interface SearchIndex {
  update(records: readonly MemoryRecord[]): void;
  lookUp(term: string): readonly Posting[];
}

const MIN_PREFIX = 4;
const MAX_REMEMBERED_POSTINGS = 500_000;

const labelsOf = ({ topic, tags, ruleType = "" }: MemoryRecord): string =>
  `${topic === "general" ? "" : topic} ${tags.join(" ")} ${ruleType}`;

function textOf({ claim, exceptions, anchors, scope }: MemoryRecord): string {
  if (exceptions.length + anchors.length === 0 && !scope.paths) return claim;
  return [claim, ...exceptions, ...anchors.map(({ target }) => target), ...(scope.paths ?? [])].join(" ");
}

/** Text in which every term of the record shows, but for an ending that the stemmer changes. */
function outlineOf(record: MemoryRecord): string {
  const text = `${textOf(record)} ${labelsOf(record)}`;
  return /[^\0-\x7f]/.test(text) ? splitWords(text).join(" ") : text.toLowerCase().replaceAll("_", "");
}

/**
 * An index that takes a record in only when a scan shows that it may hold a term being looked up. A command that asks
 * one question pays for a fraction of the store, and a long-lived host ends up with all that it uses.
 */
export function createSearchIndex(): SearchIndex {
  const search = new MiniSearch<MemoryRecord>({
    fields: ["text", "labels"],
    extractField: (record, field) =>
      field === "id" ? record.id : field === "text" ? textOf(record) : labelsOf(record),
    tokenize: createTermSplitter(),
    processTerm: (term) => term,
    searchOptions: { tokenize: (term) => [term], prefix: (term) => term.length >= MIN_PREFIX },
  });
  const known = new Map<string, MemoryRecord>();
  const unindexed = new Map<MemoryRecord, string>();
  const answers = new Map<string, Posting[]>();
  let remembered = 0;
  let source: readonly MemoryRecord[] | undefined;

  function drop(record: MemoryRecord): void {
    if (!unindexed.delete(record)) search.remove(record);
    known.delete(record.id);
  }

  function forgetAnswers(): void {
    answers.clear();
    remembered = 0;
  }

  return {
    update(records) {
      if (records === source) return;
      source = records;
      forgetAnswers();
      if (known.size > 0) {
        const present = new Set(records);
        for (const record of known.values()) if (!present.has(record)) drop(record);
      }
      for (const record of records) {
        if (known.has(record.id)) continue;
        known.set(record.id, record);
        unindexed.set(record, outlineOf(record));
      }
    },
    lookUp(term) {
      const answer = answers.get(term);
      if (answer) return answer;
      const stem = term.length > 1 ? term.replace(/(?:le|[eil])$/, "") : term;
      unindexed.forEach((outline, record) => {
        if (!outline.includes(stem)) return;
        search.add(record);
        unindexed.delete(record);
      });
      const postings = search.search(term).map(({ id, match }) => ({
        record: known.get(id) as MemoryRecord,
        labelled: Object.values(match).some((fields) => fields.includes("labels")),
        exact: Object.hasOwn(match, term),
      }));
      if (remembered > MAX_REMEMBERED_POSTINGS) forgetAnswers();
      remembered += postings.length + 1;
      answers.set(term, postings);
      return postings;
    },
  };
}
