import type { Turn } from "../turn.ts";
import type { Postings } from "./postings.ts";

export const USER = 1;
export const TOOL = 2;
export const ASKS = 4;
/** One of a conversation's first two messages. */
export const OPENS = 8;

export function traitsOf({ role, text }: Pick<Turn, "role" | "text">): number {
  return (role === "user" ? USER : role === "tool" ? TOOL : 0) | (/[?？]$/.test(text.trimEnd().slice(-1)) ? ASKS : 0);
}

/** What ranking needs to know of all turns, by their number. It holds no text. */
export interface Corpus {
  /** `base` is the number of a segment's first turn. */
  segments: Array<{ base: number; postings(): Postings }>;
  lengths: number[];
  times: number[];
  traits: number[];
  sessions: number[];
  /** The messages before and after in the same conversation, or -1. Tool turns stand outside this chain. */
  before: number[];
  after: number[];
  conversations: Array<{ length: number; last: number }>;
  totalLength: number;
}

export function createCorpus(): Corpus {
  return {
    segments: [],
    lengths: [],
    times: [],
    traits: [],
    sessions: [],
    before: [],
    after: [],
    conversations: [],
    totalLength: 0,
  };
}

/** Sessions are numbered from 0, in the order that they first appear. */
export function appendTurn(corpus: Corpus, session: number, traits: number, time: number, length: number): void {
  while (corpus.conversations.length <= session) corpus.conversations.push({ length: 0, last: -1 });
  const conversation = corpus.conversations[session] as Corpus["conversations"][number];
  const turn = corpus.lengths.push(length) - 1;
  const before = traits & TOOL ? -1 : conversation.last;
  const opens = !(traits & TOOL) && (before < 0 || corpus.before[before] === -1);
  corpus.times.push(time);
  corpus.traits.push(traits | (opens ? OPENS : 0));
  corpus.sessions.push(session);
  corpus.before.push(before);
  corpus.after.push(-1);
  if (before >= 0) corpus.after[before] = turn;
  if (!(traits & TOOL)) conversation.last = turn;
  conversation.length += length;
  corpus.totalLength += length;
}
