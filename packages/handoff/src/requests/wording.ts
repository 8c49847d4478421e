// What a user's message does to the task. A message that is not understood counts as a request, so that it is kept.

/** A `go-ahead` takes up the request before it, and a `courtesy` does not. */
export type MessageKind = "request" | "question" | "go-ahead" | "courtesy";

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));
const GO_AHEAD = words(
  "yes yeah yep yup y sure go ahead continue proceed do resume carry keep going try retry again approved",
);
const COURTESY = words(
  "ok okay k kk thanks thank thx ty you great good nice cool perfect awesome fine right alright correct lgtm looks sounds " +
    "that thats this it its is on please pls lets let us s for then now and so with very much a the hi hello hey exit quit hand off handoff work works",
);
const LONGEST_ACKNOWLEDGEMENT = 8;
const POLITE_REQUEST =
  /\b((can|could|would|will|shall|should)(n'?t)? (you|we|u)|(how|what) about|why (not|don'?t)|please|let'?s|mind)\b/i;
const OPENS_QUESTION =
  /^(\W*(btw|by the way|also|and|but|so|ok|okay|q)\b)*\W*(what|why|when|where|which|who|how|is|are|was|were|does|did)\b/i;
const CONSTRAINT =
  /\b(do ?n[o']?t|never|always|must(n'?t)?|should ?n[o']?t|only|avoid|without|make sure|instead of|rather than|at (most|least)|stick (to|with)|no (new|more|other|extra|need|\w+ing)|keep|preserve|stays?|remains?|untouched|unchanged|leave\b.*\b(alone|as|be))\b/i;
const MOVES_ON =
  /^\W*((ok|okay|good|great|nice|cool|perfect|thanks)\W+)*(now (?!it|i |the|there|that)|next\b|moving on|new (task|topic)|(a )?different (task|topic)|unrelated\b)/i;
const REPORT = /\b(i|it|they|that|this) (still )?(do|does)? ?n[o']?t (see|know|think|understand|get|work)\b/i;

/** The sentences of a message's prose. Fenced code is left out. */
function sentencesOf(text: string): string[] {
  const prose = text.replace(/```[\s\S]*?(```|$)/g, "\n");
  return prose.split(/(?<=[.!?])\s+|\n+/).flatMap((sentence) => sentence.trim() || []);
}

function isQuestion(sentence: string): boolean {
  const asks = sentence.endsWith("?") || (OPENS_QUESTION.test(sentence) && !/[.!]$/.test(sentence));
  return asks && !POLITE_REQUEST.test(sentence);
}

export function kindOfMessage(text: string): MessageKind {
  const said =
    text
      .slice(0, 200)
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const isAcknowledgement =
    said.length <= LONGEST_ACKNOWLEDGEMENT && said.every((word) => GO_AHEAD.has(word) || COURTESY.has(word));
  if (!isAcknowledgement) return sentencesOf(text).every(isQuestion) && !text.includes("```") ? "question" : "request";
  const isThanks = said.some((word) => /^(than|thx|ty|hand|exit|quit)/.test(word));
  return said.some((word) => GO_AHEAD.has(word)) || !isThanks ? "go-ahead" : "courtesy";
}

/** The sentences of a message that limit how the work may be done. */
export function constraintsIn(text: string): string[] {
  const limits = (sentence: string): boolean =>
    CONSTRAINT.test(sentence.replaceAll("’", "'")) && !REPORT.test(sentence);
  return sentencesOf(text).filter((sentence) => sentence.length <= 400 && limits(sentence) && !isQuestion(sentence));
}

/** Whether a message takes the work before it as done, as "Thanks. Now add French." does. */
export function movesOn(text: string): boolean {
  return MOVES_ON.test(text.slice(0, 200));
}
