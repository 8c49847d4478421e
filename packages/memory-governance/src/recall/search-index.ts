import { createTermSplitter, escapeRegExp, splitWords } from "@x/core/internal";
import MiniSearch from "minisearch";
import type { MemoryRecord } from "../record/record.ts";

/** A record that holds a term. */
export interface Posting {
  record: MemoryRecord;
  /** Whether the term is in its topic, its tags or its `when`. */
  labelled: boolean;
  /** `false` if the term only begins one of its words. */
  exact: boolean;
}

/** Finds records by stemmed term. */
export interface SearchIndex {
  update(records: readonly MemoryRecord[]): void;
  lookUp(term: string): readonly Posting[];
}

const NOT_ASCII = /[^\0-\x7f]/;
const MIN_PREFIX = 4;
const MAX_REMEMBERED_POSTINGS = 500_000;

/** The words that a record is filed under. */
export function labelsOf({ topic, tags, ruleType = "", when }: MemoryRecord): string {
  const applies = when ? ` ${[...(when.words ?? []), ...(when.commands ?? [])].join(" ")}` : "";
  return `${topic === "general" ? "" : topic} ${tags.join(" ")} ${ruleType}${applies}`;
}

/** The words that a record says. */
export function textOf({ claim, exceptions, anchors, scope }: MemoryRecord): string {
  if (exceptions.length + anchors.length === 0 && !scope.paths) return claim;
  return [
    claim,
    ...exceptions,
    ...anchors.map(({ target }) => target),
    ...(scope.paths ?? []).filter((path) => !path.startsWith("!")),
  ].join(" ");
}

/** Text in which every term of the record shows, but for an ending that the stemmer changes. */
function outlineOf(record: MemoryRecord): string {
  const text = `${textOf(record)} ${labelsOf(record)}`;
  return NOT_ASCII.test(text) ? splitWords(text).join(" ") : text.toLowerCase().replaceAll("_", "");
}

interface Document {
  id: string;
  record: MemoryRecord;
  outline: string;
}

/** The terms that begin with one character, since a search for a prefix never needs any others. */
function createShard(initial: string, split: (text: string) => string[]): MiniSearch<Document> {
  // In ASCII, such a term can come only from a word with that initial or from an identifier, so the rest is not stemmed.
  const sources = new RegExp(`\\b(?:${escapeRegExp(initial)}|[a-z0-9]*[A-Z_])\\w*`, "g");
  const narrowed = (text: string): string => (NOT_ASCII.test(text) ? text : (text.match(sources)?.join(" ") ?? ""));
  return new MiniSearch<Document>({
    fields: ["text", "labels"],
    extractField: ({ id, record }, field) =>
      field === "id" ? id : narrowed(field === "text" ? textOf(record) : labelsOf(record)) || undefined,
    tokenize: (text) => split(text).filter((term) => term.startsWith(initial)),
    processTerm: (term) => term,
    searchOptions: { tokenize: (term) => [term], prefix: (term) => term.length >= MIN_PREFIX },
  });
}

/**
 * An index that takes a record in only when a scan shows that it may hold a term being looked up, and then only its
 * terms with the same initial. A command that asks one question pays for a small part of a whole index, and a
 * long-lived host ends up with all that it uses.
 */
export function createSearchIndex(): SearchIndex {
  const split = createTermSplitter();
  const documents = new Map<string, Document>();
  const shards = new Map<string, MiniSearch<Document>>();
  const answers = new Map<string, Posting[]>();
  let remembered = 0;
  let source: readonly MemoryRecord[] | undefined;

  function drop(document: Document): void {
    for (const shard of shards.values()) if (shard.has(document.id)) shard.remove(document);
    documents.delete(document.id);
  }

  function forgetAnswers(): void {
    answers.clear();
    remembered = 0;
  }

  function shardHolding(term: string): MiniSearch<Document> {
    const initial = term.charAt(0);
    const shard = shards.get(initial) ?? createShard(initial, split);
    shards.set(initial, shard);
    const stem = term.length > 1 ? term.replace(/(?:le|[eil])$/, "") : term;
    for (const document of documents.values()) {
      if (document.outline.includes(stem) && !shard.has(document.id)) shard.add(document);
    }
    return shard;
  }

  return {
    update(records) {
      if (records === source) return;
      source = records;
      forgetAnswers();
      if (documents.size > 0) {
        const present = new Set(records);
        for (const document of documents.values()) if (!present.has(document.record)) drop(document);
      }
      for (const record of records) {
        const { id } = record;
        if (!documents.has(id)) documents.set(id, { id, record, outline: outlineOf(record) });
      }
    },
    lookUp(term) {
      const answer = answers.get(term);
      if (answer) return answer;
      const postings = shardHolding(term)
        .search(term)
        .map(({ id, match, terms }) => ({
          record: (documents.get(id) as Document).record,
          labelled: terms.some((found) => match[found]?.includes("labels")),
          exact: terms.includes(term),
        }));
      if (remembered > MAX_REMEMBERED_POSTINGS) forgetAnswers();
      remembered += postings.length + 1;
      answers.set(term, postings);
      return postings;
    },
  };
}
