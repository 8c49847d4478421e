import type { Kind, Source } from "../record/record.ts";
import type { Step } from "../review/plan.ts";
import {
  ABOUT_HABITS,
  BARE,
  CUE,
  DECLARED,
  GENERAL,
  HOUSE_STYLE,
  IS_SMALL_TALK,
  PROHIBITS,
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

const CORRECTS =
  /^(?:no+\b|nope|wrong|actually|again|ugh|argh|that's (?:wrong|not)|(?:as |like )?i(?:'ve)? (?:already )?(?:told|said)|for the last|(?:please )?(?:stop|quit))/i;
const QUESTION =
  /\?|^(?:do|does|did|should|shall|is|are|can|could|would|will) (?:we|you|i|it|they)\b|^(?:why|how|what|which|who)\b/i;
const FOR_THE_MOMENT =
  /\b(?:for (?:now|the moment|the time being|the (?:demo|rest of))|right now|today|tonight|tomorrow|yesterday|yet|this (?:time|once|week|morning)|(?:this|that|these|those) (?:\w+ )?(?:task|change|pr|one|session|chat|conversation|file|function|method|class|component|test|script|ticket|fix|bug|refactor|migration|endpoint|case|commit|branch|page|loop|query|run|step|line|module|handler)s?|temporar\w+|until|while (?:i|we)\b|at the moment)\b/i;
const APPOINTMENT = /\b(?:in \w+ (?:minutes|hours)|(?:call|meeting|demo) is (?:at|in))\b/i;
const UNSURE =
  /\b(?:maybe|perhaps|probably|might|(?:we|you|i) (?:could|may|will)|(?:we|i)'ll|i (?:think|guess|wonder|suppose|wish)|not sure|would be (?:nice|good)|someday|lol|lmao|haha\w*|jk|they say|they said|as they say|used to|is (?:a |an )?(?:bad|terrible|silly|outdated|wrong))\b|\/s$|😂|🤣|🙃/iu;
// What such a word stands for is in the conversation, and would not be in the record.
const POINTS_BACK =
  /^(?:\S+ ){0,6}?(?:do|use|say|like|touch|change|prefer|avoid|call|put|keep|run|make|write|doing|using) (?:it|that|this|those|these|them)\b(?! (?:repo|project|codebase))|\bthe (?:first|second|third|other|latter|former|same) (?:one|option|approach|version|way)\b|\boption \w\b|\blike (?:this|that)\b|\b(?:this|that) way\b/i;
const IDIOM =
  /\bwhenever you(?:'re| are| (?:get|have) (?:a |the )?(?:chance|time|moment|minute|sec)| can\b| need (?:help|assistance|me|anything)| like\b| want\b)|\bnever say never\b/i;
// The sentence goes on to ask for something now, or to report what is amiss.
const THEN_ASKS =
  /\blet'?s\b|\bby now\b|\btry again\b|[,;] (?:(?:please|so|and|then|can you) )*(?:add|fix|check|try|restart|remove|delete|update|change|look|find) (?:it|that|this|them|again|at|why)\b|\b(?:but|hence|yet|which (?:is|explains)|that's why|and (?:here|now|still))\b/i;
const PARTICULAR =
  /\b(?:the|this(?! (?:repo|project|codebase|team))|that|these|those|your|it|there|line \d+)\b|\w\(\)/i;
const PASTE_FOLLOWS =
  /\b(?:says?|said|wrote|writes|reads|claims?|states|suggest(?:s|ed)|recommends?|according to|pasted?|pasting|copied|forwarded|quote|excerpt|translate|proofread|summari[sz]e|rephrase|reword|suppose|imagine|pretend|role-?play|what do you (?:think|make))\b|\b(?:here(?:'s| is| are)|below is|this is|got this|from)\b(?!.*\b(?:my|our) (?:\w+ )?(?:rules|conventions|preferences)).*:(?:\s|$)|^#{1,6} |^(?:from|subject|error|warning):|^\[?\d\d:\d\d/i;
const OWN_SAYING = /\b(?:i|i've|as i|like i) (?:already )?said\b|\bfrom (?:now|here) on\b/gi;
const WITHDRAWS =
  /^(?:just kidding|kidding|jk|never ?mind|scratch that|(?:ignore|forget|disregard) (?:that|this|what i)|(?:actually|wait),? (?:no|never ?mind|scratch|ignore|forget)|(?:is|isn't) (?:that|this) |(?:that|this)(?:'s| is| was) (?:what|wrong|outdated|from)|i disagree|thoughts\?|agree\?)/i;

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
  if (matches([QUESTION, FOR_THE_MOMENT, UNSURE, POINTS_BACK, IDIOM, THEN_ASKS], text)) return false;
  if (DECLARED.test(text)) return true;
  if (announced) return matches([GENERAL, BARE, PROHIBITS, /^(?:no|use|prefer|keep|avoid|don'?t|do not) /i], text);
  if (isLong) return false;
  if (HOUSE_STYLE.test(text)) return true;
  if (GENERAL.test(text)) return !inTask || ABOUT_HABITS.test(text);
  // A clause such as "comments that restate the code" describes a sort of thing.
  if (PARTICULAR.test(text.replace(/(?<=\ws) (?:that|which) .*/, ""))) return false;
  if (BARE.test(text)) return !inTask || (/^(?:we|this|i|stop)\b/i.test(text) && ABOUT_HABITS.test(text));
  return !inTask && PROHIBITS.test(text) && !/\bhere\b/i.test(text);
}

/** What the user asks us to keep is taken, unless it is plainly about the moment or points at something else. */
function isWorthKeeping(text: string): boolean {
  const isWhole = text.split(" ").length >= 2 && !text.endsWith(":") && !text.includes("\ufffc");
  return isWhole && !matches([FOR_THE_MOMENT, APPOINTMENT, POINTS_BACK, /\?$/], text);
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
  if (!sentences.some(({ text, whole, isRequested }) => isRequested || CUE.test(text) || CUE.test(whole))) return [];
  const isWork = ({ text }: { text: string }): boolean =>
    !IS_SMALL_TALK.test(text) && !matches([DECLARED, GENERAL, BARE, PROHIBITS], text);
  const isLong = sentences.length > MAX_CHAT_SENTENCES;
  const setting = { inTask: sentences.some(isWork), isLong, announced: false };
  const rules = new Map<string, StatedRule>();
  for (const [at, { quote, claim, isRequested, whole, text }] of sentences.entries()) {
    const withdrawn = sentences.slice(at + 1, at + 3).some((later) => WITHDRAWS.test(later.whole));
    const isStated = isRequested ? isWorthKeeping(text) : quote.length <= MAX_SENTENCE_CHARS && isRule(text, setting);
    if (isStated && !withdrawn) {
      const corrects = CORRECTS.test(whole) || /^(?:no+|nope|wrong)\W*$/i.test(sentences[at - 1]?.whole ?? "");
      rules.set(quote, { claim, quote, kind: kindOf(text, corrects, isRequested) });
    } else if (PASTE_FOLLOWS.test(whole.replace(OWN_SAYING, ""))) break;
    else if (ANNOUNCES.test(whole) && !FOR_THE_MOMENT.test(whole)) setting.announced = true;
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
