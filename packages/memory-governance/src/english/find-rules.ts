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
  isSmallTalk,
  namesAHabit,
  RULE_WORD,
  saysAlwaysOrNever,
  saysItLasts,
  setsOneAgainstAnother,
  statesAChoice,
} from "./rule-patterns.ts";
import { ANNOUNCES, bothEnds, ownSentences, statementAt } from "./sentences.ts";

/** A lasting rule that a message states. */
export interface StatedRule {
  /** The sentence, less any opening such as "No,". */
  claim: string;
  /** The whole sentence as it was typed. */
  quote: string;
  kind: Extract<Kind, "instruction" | "preference" | "correction" | "knowledge">;
}

const MAX_SENTENCE_CHARS = 320;
/** Any more rules in one message wait for review. */
const MAX_SAVED = 8;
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

const hasCue = (text: string): boolean =>
  [saysItLasts, saysAlwaysOrNever, statesAChoice, setsOneAgainstAnother].some((shows) => shows(text));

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
  if (saysItLasts(text)) return true;
  if (announced) return hasCue(text) || /^(?:no|use|prefer|keep|avoid|don'?t|do not) /i.test(text);
  if (isLong) return false;
  if (saysAlwaysOrNever(text)) return !inTask || namesAHabit(text);
  if (statesAChoice(text)) return namesAHabit(text) || (!inTask && !namesParticularThing(text));
  return !inTask && setsOneAgainstAnother(text) && namesAHabit(text) && !namesParticularThing(text);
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
  const sentences = ownSentences(bothEnds(message)).map((quote, at, all) => {
    const { claim, isRequested } = statementAt(all, at);
    const plain = (text: string): string =>
      text
        .slice(0, 2 * MAX_SENTENCE_CHARS)
        .replaceAll("’", "'")
        .replaceAll("**", "");
    return { quote, claim, isRequested, whole: plain(quote), text: plain(claim) };
  });
  if (!sentences.some(({ text, whole, isRequested }) => isRequested || RULE_WORD.test(text) || RULE_WORD.test(whole)))
    return [];
  const work = sentences.filter(({ text }) => !isSmallTalk(text) && !hasCue(text));
  const setting = { inTask: work.length > 0, isLong: work.length > MAX_CHAT_SENTENCES, announced: false };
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
  return [...rules.values()];
}

/** The steps that propose a typed message's rules, each with its quotation. */
export function stepsFor(
  message: string,
  { conversation, ref, at, waitsBecause }: Pick<Source, "conversation" | "ref" | "at" | "waitsBecause">,
): Step[] {
  return findRules(message).map(({ claim, quote, kind }, place) => ({
    action: "add",
    proposal: { claim, kind, evidence: [{ kind: "quote", excerpt: quote, ref: ref ?? conversation, at }] },
    source: {
      channel: "user",
      userMessages: [message],
      conversation,
      ref,
      at,
      waitsBecause: place < MAX_SAVED ? waitsBecause : `the message has more than ${MAX_SAVED} rules`,
    },
  }));
}
