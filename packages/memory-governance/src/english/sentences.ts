import { claimKey } from "../record/content.ts";
import { FROM_NOW_ON, qualifies, reportsSpeech, takesBack } from "./questions.ts";
import { readRequest, withoutOpening } from "./request.ts";

// Pasted or quoted text and our own blocks are not the user's words, even in the user's message.
const QUOTED_OR_INJECTED =
  /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|<([a-z][\w-]{0,40})\b[^<>]{0,400}>[\s\S]*?<\/\2>|^(?: {0,3}>| {4}|\t).*$|"(?=[^"]*")[^"]*[.!?\n]\s[^"]*"|“(?=[^”]{0,4000}”)[^”]*[.!?\n]\s[^”]*”/gm;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+/;
// A line that opens with a cue starts a sentence, even after a line with no stop.
const BLOCK_END = /\n\s*\n|\n(?=\s*(?:[-*+•#]|\d+[.)])\s)|\n(?=(?:Always|Never|From now on|Going forward|Remember)\b)/;
const BOUNDARY = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|cf)\.|\.\.)\s+|(?<=[。！？])\s*/i;
/** A line which says that the user's own rules follow. */
export const ANNOUNCES =
  /^(?:(?:a few|a couple of|some|my|our|here are|ground|house|team|general|standing|new|please) )*(?:rules|conventions|preferences|from now on|going forward|in (?:the )?future|remember(?: these| this| the following)?)(?: (?:for|in) (?:this|our) (?:repo|project|codebase)| for you)?:$/i;
const LEAD_IN = new RegExp(`^${FROM_NOW_ON}[,:]? `, "i");

/** Whether what follows this sentence may be an example, or someone else's words. */
function introduces(sentence: string): boolean {
  return (reportsSpeech(sentence) || /:$|\b(?:told|for example)\b/i.test(sentence)) && !ANNOUNCES.test(sentence);
}

/** The sentences of a text. A line break ends one only at a list item or a blank line, since prose may be wrapped. */
export function sentencesOf(text: string): string[] {
  return text
    .split(BLOCK_END)
    .flatMap((block) => block.replace(BULLET, "").replace(/\s+/g, " ").trim().split(BOUNDARY))
    .filter(Boolean);
}

/** A message with `\ufffc` wherever something was quoted, pasted or injected. */
export function withoutQuoted(message: string): string {
  return message.replaceAll("\r\n", "\n").replace(QUOTED_OR_INJECTED, "\ufffc");
}

/** The sentences of a message, without what it quotes. */
export function ownSentences(message: string): string[] {
  return sentencesOf(withoutQuoted(message));
}

const END_CHARS = 10_000;

/** A long message's first and last whole lines. Quotations go first, since a cut could hide where one starts. */
export function bothEnds(message: string): string {
  if (message.length <= 2 * END_CHARS) return message;
  const text = withoutQuoted(message);
  if (text.length <= 2 * END_CHARS) return text;
  const head = text.slice(0, END_CHARS);
  const tail = text.slice(-END_CHARS);
  const lastBreak = Math.max(head.lastIndexOf("\n"), head.lastIndexOf(". ") + 1, 0);
  const firstBreak = tail.search(/\n|(?<=\.) |$/);
  return `${head.slice(0, lastBreak)}\n\n\ufffc\n\n${tail.slice(firstBreak)}`;
}

/** The sentence of the user's own prose that holds these words, which may be only a clause of it. */
export function findClause(words: string, messages: readonly string[]): string | undefined {
  const key = claimKey(words);
  if (key.split(" ").length < 4) return undefined;
  const holds = (text: string): boolean => claimKey(text).includes(key);
  return messages.filter(holds).flatMap(ownSentences).findLast(holds);
}

/** A sentence as the user typed it. */
export interface SaidSentence {
  sentence: string;
  /** What it states, without an opening such as "And" or "Remember that". */
  claim: string;
  /** The text around it may change what it means. */
  qualified: boolean;
  /** The user asked for it to be kept. */
  isRequested: boolean;
  meantFor?: string;
  isPassing?: boolean;
}

/** What the sentence at `at` states. It may be the next one that asks for it to be kept. */
export function statementAt(sentences: readonly string[], at: number): Omit<SaidSentence, "qualified"> {
  const sentence = sentences[at] ?? "";
  const own = readRequest(sentence);
  if (own?.claim) return { sentence, ...own, isRequested: true };
  const next = readRequest(sentences[at + 1] ?? "");
  const isRequested = next?.claim === "" && !sentences[at + 1]?.endsWith(":");
  return { sentence, claim: withoutOpening(sentence), isRequested, ...(isRequested && { meantFor: next?.meantFor }) };
}

/** Finds `text` as a whole sentence of the user's own prose, with or without its opening. A fragment is not found. */
export function findSentence(text: string, messages: readonly string[]): SaidSentence | undefined {
  const key = claimKey(text);
  for (const message of messages.toReversed()) {
    if (!claimKey(message).includes(key)) continue;
    const sentences = ownSentences(message);
    const states = (sentence: string, at: number): boolean => {
      const { claim } = statementAt(sentences, at);
      return [sentence, claim, claim.replace(LEAD_IN, "")].some((form) => claimKey(form) === key);
    };
    const at = sentences.findIndex((sentence, place) => claimKey(sentence).includes(key) && states(sentence, place));
    if (at < 0) continue;
    const introduced = sentences.slice(0, at).some(introduces);
    const qualified =
      introduced || sentences.slice(at + 1, at + 4).some((later) => takesBack(later) || qualifies(later));
    return { ...statementAt(sentences, at), qualified };
  }
  return undefined;
}
