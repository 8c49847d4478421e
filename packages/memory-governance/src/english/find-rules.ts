import type { Kind, Source } from "../record/record.ts";
import type { Step } from "../review/plan.ts";
import {
  goesOnToTask,
  hedges,
  isAppointment,
  isForTheMoment,
  isIdiom,
  isMusing,
  isQuestion,
  namesParticularThing,
  opensAsCorrection,
  pattern,
  pointsBack,
  reportsSpeech,
  takesBack,
} from "./questions.ts";
import {
  ABOUT_HABITS,
  ALWAYS_OR_NEVER,
  HOUSE_STYLE,
  PROHIBITS,
  RULE_WORD,
  SAYS_IT_LASTS,
  SMALL_TALK,
  STATES_A_CHOICE,
  type Wording,
} from "./rule-patterns.ts";
import { ANNOUNCES, ownSentences, statementAt } from "./sentences.ts";

/** A lasting rule that a message states. */
export interface StatedRule {
  /** The sentence, less any opening such as "No,". */
  claim: string;
  /** The whole sentence as it was typed. */
  quote: string;
  kind: Extract<Kind, "instruction" | "preference" | "correction" | "knowledge">;
}

const MAX_MESSAGE_CHARS = 20_000;
const MAX_SENTENCE_CHARS = 320;
const MAX_RULES = 8;
// Past this, a message is likely a document or a specification, and only a rule that says it is one counts.
const MAX_CHAT_SENTENCES = 14;

// The user's own "I said" and "from now on" bring in nobody else's words.
const OWN_SAYING = /\b(?:i|i've|as i|like i) (?:already )?said\b|\bfrom (?:now|here) on\b/gi;
const INTRODUCES_PASTE = pattern(
  "\\b(?:writes|reads|states|recommends?|according to|pasted?|pasting|copied|forwarded|quote|excerpt)\\b",
  "\\b(?:translate|proofread|summari[sz]e|rephrase|reword|role-?play|what do you (?:think|make))\\b",
  "\\b(?:here(?:'s| is| are)|below is|this is|got this|from)\\b(?!.*\\b(?:my|our) (?:\\w+ )?(?:rules|conventions|preferences)).*:(?:\\s|$)",
  "^#{1,6} |^(?:from|subject|error|warning):|^\\[?\\d\\d:\\d\\d",
);

function pasteFollows(sentence: string): boolean {
  const text = sentence.replace(OWN_SAYING, "");
  return reportsSpeech(text) || INTRODUCES_PASTE.test(text);
}

const matches = (patterns: readonly Wording[], text: string): boolean => patterns.some((one) => one.test(text));

interface Setting {
  /** The message holds something besides rules, which a rule may belong to. */
  inTask: boolean;
  isLong: boolean;
  /** An earlier line said that rules follow. */
  announced: boolean;
}

function isRule(text: string, { inTask, isLong, announced }: Setting): boolean {
  if (text.split(" ").length < 3 || text.endsWith(":") || text.includes("\ufffc")) return false;
  const signsAgainst = [isQuestion, isForTheMoment, hedges, isMusing, pointsBack, isIdiom, goesOnToTask];
  if (signsAgainst.some((shows) => shows(text))) return false;
  if (SAYS_IT_LASTS.test(text)) return true;
  if (announced)
    return matches(
      [ALWAYS_OR_NEVER, STATES_A_CHOICE, PROHIBITS, /^(?:no|use|prefer|keep|avoid|don'?t|do not) /i],
      text,
    );
  if (isLong) return false;
  if (HOUSE_STYLE.test(text)) return true;
  if (ALWAYS_OR_NEVER.test(text)) return !inTask || ABOUT_HABITS.test(text);
  // A clause such as "comments that restate the code" describes a sort of thing.
  if (namesParticularThing(text.replace(/(?<=\ws) (?:that|which) .*/, ""))) return false;
  if (STATES_A_CHOICE.test(text)) return !inTask || (/^(?:we|this|i|stop)\b/i.test(text) && ABOUT_HABITS.test(text));
  return !inTask && PROHIBITS.test(text) && !/\bhere\b/i.test(text);
}

/** What the user asks us to keep is taken, unless it is plainly about the moment or points at something else. */
function isWorthKeeping(text: string): boolean {
  const isWhole = text.split(" ").length >= 2 && !text.endsWith(":") && !text.includes("\ufffc");
  return isWhole && !text.endsWith("?") && !isForTheMoment(text) && !isAppointment(text) && !pointsBack(text);
}

function kindOf(text: string, corrects: boolean, isRequested: boolean): StatedRule["kind"] {
  if (corrects) return "correction";
  if (/\bprefer|^i (?:like|hate|dislike|don't|always|never)/i.test(text)) return "preference";
  return isRequested && !/\b(?:always|never|must|should|don't|do not)\b|^(?:use|run|avoid|keep)\b/i.test(text)
    ? "knowledge"
    : "instruction";
}

/**
 * The lasting rules and corrections that a user's message states, in English. It would rather miss one than take a
 * remark, a question, pasted text or an instruction for the present task.
 */
export function findRules(message: string): StatedRule[] {
  const sentences = ownSentences(message.slice(0, MAX_MESSAGE_CHARS)).map((quote, at, all) => {
    const { claim, isRequested } = statementAt(all, at);
    const plain = (text: string): string =>
      text
        .slice(0, 2 * MAX_SENTENCE_CHARS)
        .replaceAll("’", "'")
        .replaceAll("**", "");
    return { quote, claim, isRequested, whole: plain(quote), text: plain(claim) };
  });
  // The last sentence of a message that was cut short may be only the start of one.
  if (message.length > MAX_MESSAGE_CHARS) sentences.pop();
  if (!sentences.some(({ text, whole, isRequested }) => isRequested || RULE_WORD.test(text) || RULE_WORD.test(whole)))
    return [];
  const isWork = ({ text }: { text: string }): boolean =>
    !SMALL_TALK.test(text) && !matches([SAYS_IT_LASTS, ALWAYS_OR_NEVER, STATES_A_CHOICE, PROHIBITS], text);
  const isLong = sentences.length > MAX_CHAT_SENTENCES;
  const setting = { inTask: sentences.some(isWork), isLong, announced: false };
  const rules = new Map<string, StatedRule>();
  for (const [at, { quote, claim, isRequested, whole, text }] of sentences.entries()) {
    const withdrawn = sentences.slice(at + 1, at + 3).some((later) => takesBack(later.whole));
    const isStated = isRequested ? isWorthKeeping(text) : quote.length <= MAX_SENTENCE_CHARS && isRule(text, setting);
    if (isStated && !withdrawn) {
      const corrects = opensAsCorrection(whole) || /^(?:no+|nope|wrong)\W*$/i.test(sentences[at - 1]?.whole ?? "");
      rules.set(quote, { claim, quote, kind: kindOf(text, corrects, isRequested) });
    } else if (pasteFollows(whole)) break;
    else if (ANNOUNCES.test(whole) && !isForTheMoment(whole)) setting.announced = true;
  }
  return [...rules.values()].slice(0, MAX_RULES);
}

/** The steps that propose a typed message's rules, each with its quotation. */
export function stepsFor(
  message: string,
  { conversation, ref, at }: Pick<Source, "conversation" | "ref" | "at">,
): Step[] {
  return findRules(message).map(({ claim, quote, kind }) => ({
    action: "add",
    proposal: { claim, kind, evidence: [{ kind: "quote", excerpt: quote, ref: ref ?? conversation, at }] },
    source: { channel: "user", userMessages: [message], conversation, ref, at },
  }));
}
