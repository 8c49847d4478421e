// The words that lead up to a claim in a user's sentence, such as "And" or "Remember that".

const INTERJECTION =
  /^(?:(?:no+|nope|wrong|actually|again|ugh|argh|ok(?:ay)?|yes|yeah|hey|btw|by the way|fyi|thanks|great|good|nice|important|note|reminder|one more thing|seriously|that['’]s (?:wrong|not right)|(?:as |like )?i(?:['’]ve)? (?:already )?(?:told you|said)(?: before| already)?|for the last time)\s*[,:;!—–-]+\s*|(?:oh|and|so|btw|fyi|ok(?:ay)?),? )+/i;

const POLITELY = "(?:(?:please|pls|also|just|now|(?:can|could|would|will) you|i(?: want| need|'d like) you to),? )*";
const FILE = "@?`?((?:agents|claude|gemini)(?:\\.md))`?";
const MEMORY = "(?:(?:your|the|our) )?(?:(?:long-term|project) )?(?:memory|memories|notes)";
const FOR_LATER = "(?: (?:for (?:the future|later|next time|future \\w+)|from now on|going forward|please))*";
const THAT = "(?:\\s*[:,—–-]\\s*(?:that )?| that )";
const WRITE = "(?:add|put|write|note|save|store|record|commit|mention)";
const IT = "(?: (?:this|that|it|the following|a (?:rule|note|line)))?(?: down)?";
const PLACE = `(?:to|in|into) (?:(?:the |our )?${FILE}|${MEMORY})`;
const KEEP = `(?:remember|memori[sz]e|keep in mind|bear in mind|make a note|don'?t forget|do not forget|never forget)`;
// "Keep in mind the API is slow" states something, though it has no "that". "Keep in mind the edge cases" does not.
const MIND_CLAUSE = "(?:keep|bear) in mind,? (?=(?!that\\b)(?:[\\w-]+ ){1,5}(?:is|are|has|have|needs?|uses?|runs?) )";

const BEFORE_CLAIM = new RegExp(
  `^${POLITELY}(?:${WRITE}${IT} ${PLACE}${FOR_LATER}(?:${THAT}| to (?=always|never|not))|${KEEP}(?: this| the following)?${FOR_LATER}(?:${THAT}| to (?=always|never)| (?=(?:we|i|our|my|always|never) ))|${MIND_CLAUSE}|(?:for future reference|note for (?:the future|next time))${THAT})`,
  "i",
);
const AFTER_CLAIM = new RegExp(
  `(?:^|[,;]| [-—–]+| and| so)\\s*${POLITELY}(?:${WRITE} (?:this|that|it)(?: down)? ${PLACE}|(?:remember|memori[sz]e) (?:this|that|it)|keep (?:this|that) in mind)${FOR_LATER}[.!]*$`,
  "i",
);
// "Remember that bug we fixed?" asks whether, and "can you remember that…?" asks to.
const ASKS_TO = /^(?:please,? )?(?:can|could|would|will) you\b/i;
// "Keep in mind that this is a draft" is about the task. With such words, only what sounds lasting is saved unasked.
const IN_PASSING = /mind|forget|remember,/i;
const OF_THE_MOMENT = /^(?:this|that|it|they)\b|\b(?:i|you)\b/i;
const STANDING = /\b(?:we|our|always|never|must|should|don'?t|do not|use|prefer)\b/i;

/** A user's request, in so many words, to keep something. */
export interface Request {
  /** Empty if the sentence only points at the one before it, as "Remember that." does. */
  claim: string;
  /** The instruction file that it should go in, if not in memory. */
  meantFor?: string;
  /** It may be only for the task at hand, as "keep in mind" often is. */
  isPassing: boolean;
}

function capitalised(text: string): string {
  return text.replace(/^(?!(?:npm|pnpm|yarn|git|uv|pip)\b)[a-z](?=[a-z']* )/, (first) => first.toUpperCase());
}

/** A sentence less any opening such as "No," or "And". */
export function withoutOpening(sentence: string): string {
  const rest = sentence.replace(INTERJECTION, "");
  return rest === sentence ? sentence : capitalised(rest);
}

/** What a sentence asks us to keep, if it does. */
export function readRequest(sentence: string): Request | undefined {
  if (!/remember|memor|mind|note|forget|future|\.md/i.test(sentence) || sentence.length > 2000) return undefined;
  const text = sentence.replace(INTERJECTION, "");
  if (text.endsWith("?") && !ASKS_TO.test(text)) return undefined;
  const plain = text.replaceAll("’", "'").replace(/\?$/, "");
  const before = BEFORE_CLAIM.exec(plain);
  const found = before ?? AFTER_CLAIM.exec(plain);
  if (!found) return undefined;
  const claim = before ? text.slice(before[0].length, plain.length) : text.slice(0, found.index);
  const isPassing = before !== null && IN_PASSING.test(before[0]) && !STANDING.test(claim);
  if (isPassing && (/remember,/i.test(before[0]) || OF_THE_MOMENT.test(claim))) return undefined;
  const meantFor = found[1]?.replace(/^\w+/, (name) => name.toUpperCase()).replace(/\.md$/i, ".md");
  return { claim: capitalised(claim.trim().replace(/^["“](.+)["”]\.?$/, "$1")), meantFor, isPassing };
}
