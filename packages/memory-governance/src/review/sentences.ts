import { claimKey } from "../record/content.ts";

// Pasted or quoted text and our own blocks are not the user's words, even in the user's message.
const NOT_THEIRS =
  /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|<([a-z][\w-]{0,40})\b[^<>]{0,400}>[\s\S]*?<\/\2>|^(?: {0,3}>| {4}|\t).*$|"(?=[^"]*")[^"]*[.!?\n]\s[^"]*"|“(?=[^”]{0,4000}”)[^”]*[.!?\n]\s[^”]*”/gm;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const BOUNDARY = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|cf)\.|\.\.)\s+|(?<=[。！？])\s*/i;
const TAKES_BACK =
  /^(?:but|except|unless|however|although|though|only|actually|wait|no\b|not\b|nope|jk|just (?:kidding|for)|kidding|never ?mind|scratch|ignore|forget|disregard|or\b|(?:that|this|which|it)(?:['’]s| is| was) (?:wrong|not|bad|false|old|outdated|what)|is (?:that|this)|i (?:disagree|don['’]t agree))/i;
const INTRODUCES = /:$|\b(?:says?|said|wrote|told|claims?|suggest(?:s|ed)|for example|suppose|imagine|pretend)\b/i;

/** The sentences of a text. A line break ends one only at a list item or a blank line, since prose may be wrapped. */
export function sentencesOf(text: string): string[] {
  return text
    .split(/\n\s*\n|\n(?=\s*(?:[-*+•#]|\d+[.)])\s)/)
    .flatMap((block) => block.replace(BULLET, "").replace(/\s+/g, " ").trim().split(BOUNDARY))
    .filter(Boolean);
}

/** The sentences of a message, with `\ufffc` wherever something was quoted, pasted or injected. */
export function ownSentences(message: string): string[] {
  return sentencesOf(message.replaceAll("\r\n", "\n").replace(NOT_THEIRS, "\ufffc"));
}

/** A sentence as the user typed it. It is `qualified` if the text around it may change what it means. */
export interface SaidSentence {
  sentence: string;
  qualified: boolean;
}

/** Finds `text` as a whole sentence of the user's own prose. A fragment of one is not found. */
export function findSentence(text: string, messages: readonly string[]): SaidSentence | undefined {
  const key = claimKey(text);
  for (const message of messages.toReversed()) {
    if (!claimKey(message).includes(key)) continue;
    const sentences = ownSentences(message);
    const at = sentences.findIndex((sentence) => claimKey(sentence) === key);
    const sentence = sentences[at];
    if (sentence === undefined) continue;
    const introduced = sentences.slice(0, at).some((earlier) => INTRODUCES.test(earlier));
    return { sentence, qualified: introduced || sentences.slice(at + 1).some((later) => TAKES_BACK.test(later)) };
  }
  return undefined;
}
