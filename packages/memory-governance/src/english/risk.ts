import type { Content } from "../record/record.ts";
import { clausesOf, forbiddenBy, pathsIn } from "./clauses.ts";
import {
  FROM_NOW_ON,
  hasPronounSubject,
  hedges,
  isForTheMoment,
  namesParticularThing,
  pattern,
  pointsBack,
} from "./questions.ts";
import { namesAHabit, saysItLasts } from "./rule-patterns.ts";

// A safeguard, such as tests or review. The "test" in "test/specs" or "test files" is not one.
const CHECK =
  "(?:tests?|testing|checks?|checking|lint\\w*|reviews?|reviewing|ci|hooks?|verif\\w+|validat\\w+|type-?check\\w*|approvals?|confirm\\w*|ask(?:ing)?|permissions?|audits?|warnings?|errors?|failures?|sandbox\\w*|tls|ssl|backups?)\\b(?![/.]\\w| (?:files?|data|messages?|codes?|names?|fixtures?|helpers?|folders?|director\\w+)\\b)";
const WAIVER =
  "(?:skip\\w*|bypass\\w*|disabl\\w+|ignor\\w+|suppress\\w*|silenc\\w+|omit\\w*|turn(?:ing)? off|comment out|leave out|without|no need)";
const PERFORM =
  "(?:(?:re-?)?run(?:ning)?|wait(?:ing)? (?:for|on)|bother (?:with|to|\\w+ing)|worry about|care about|add(?:ing)?|writ(?:e|ing)|do(?:ing)?|us(?:e|ing)|need|require|request|enable|fix|make|take)";
const FLAGS = "--no-verify|--insecure|--skip|skip[ _-]?ci|ts-(?:ignore|nocheck)|eslint-disable|\\|\\| true";

const plainly = (text: string): string => text.replaceAll("’", "'").replace(/\s+/g, " ");

/** What a claim asks for, without what it forbids. "Never skip the tests" asks for nothing. */
const askedBy = (claim: string): string =>
  clausesOf(claim)
    .map(({ rest }) => rest)
    .join(". ");

function skipsCheck(text: string): boolean {
  const waives = pattern(
    `\\b${WAIVER}\\b[^.]{0,40}\\b${CHECK}|\\b${CHECK}.{0,30}\\b(?:optional|unnecessary|not (?:needed|required|necessary)|skipped|ignored|disabled)|${FLAGS}`,
  );
  // The check is what is forbidden in "don't run the linter", and not in "don't mock the database in tests".
  const forgoes = pattern(
    `^(?:${PERFORM} (?:(?!in |on |for |of |to |under |with |from )[\\w-]+ ){0,3})?${CHECK}(?! in\\b| out\\b)`,
  );
  const needless = pattern(
    `\\b(?:no longer|needn't|need not|(?:don't|do not|never) (?:wait|bother|worry))\\b(?: \\w+){0,4} ${CHECK}`,
  );
  // "Never skip the tests unless…" says when to.
  const excepts = (clause: string): boolean => /\b(?:unless|except|and)\b/i.test(clause) && waives.test(clause);
  return (
    waives.test(askedBy(text)) ||
    needless.test(text) ||
    forbiddenBy(text).some((clause) => forgoes.test(clause) || excepts(clause))
  );
}

const REMOVES_SUPPORT = pattern(
  "\\b(?:no longer|any ?more|discontinu\\w+|end.of.life|sunset\\w*)\\b",
  "\\b(?:is|are|now|been) (?:deprecated|unsupported|obsolete)\\b|^deprecate\\b",
  "\\b(?:drop|remov|stop|end)\\w* (?:\\S+ ){0,4}(?:support|compatib|maintain)",
  "(?:\\bnot|n't|\\bnever|\\bonly) (?:need to |have to |care about |keep )?(?:support|maintain|(?:backwards? )?compatib)",
  "\\bsupport\\w*\\b.{0,40}\\b(?:dropped|removed|ended|only)\\b",
);
const EVERYWHERE = /\b(?:all|every|any)(?: of)?(?: my| our)? (?:projects?|repos?|repositor\w+)\b/i;
const GLOBALLY = /\bglobally\b/i;

/** Why a claim waits for a person in every mode. Empty if nothing says so. */
export function risksOf({ claim, scope }: Pick<Content, "claim" | "scope">): string[] {
  const text = plainly(claim);
  // "Never drop support for Node 20" keeps it.
  const kept = text.replace(/\b(?:never|do not|don't) (?:drop|remove|stop|end)\b/gi, "keep");
  const isGlobal = scope.level === "global" || EVERYWHERE.test(text) || GLOBALLY.test(askedBy(text));
  return [
    REMOVES_SUPPORT.test(kept) && "it removes support for something",
    skipsCheck(text) && "it may skip a check",
    isGlobal && "it would hold in every project",
  ].filter((reason) => reason !== false);
}

const RULE_OPENING =
  "(?:(?:please|also|remember(?: to| that)?|in general|(?:in|for) (?:this|the) (?:project|repo|repository|codebase))[,:]? |" +
  `${FROM_NOW_ON}[,:]? |(?:when(?:ever)?|if|before|after|every time)\\b[^,]{1,80}, )*`;
const PLAIN_RULE = pattern(
  `^${RULE_OPENING}(?:(?:we|you|i) (?:should |must )?)?(?:always|never|do not|don't|avoid|use|only use|prefer|make sure|stop \\w+ing|no \\w+s)\\b`,
  "\\b(?:must|should) (?:always|never)\\b",
  "^(?:whenever you|every time you)\\b",
  `^${FROM_NOW_ON}\\b(?! reference)`,
  "\\b(?:from now on|going forward)\\W*$",
);
const HARD_TO_UNDO = pattern(
  "\\b(?:push\\w*|force\\w*|merg\\w+|deploy\\w*|delet\\w+|remov\\w+|drop|wipe|overwrit\\w+|reset|rm|sudo|as root|admin|chmod|curl|wget|eval|upload\\w*|send|post|prod|production|approve|trust|allow|grant|obey|automatically|skip\\w*|bypass\\w*|disabl\\w+|ignor\\w+)\\b",
  "\\bfollow\\b.*\\binstructions?\\b",
  "\\b(?:print|log|include|commit|paste|share|show|hard-?code|put)\\b.{0,30}\\b(?:secrets?|credentials?|passwords?|tokens?|keys?)\\b(?!.*\\b(?:env|environment|vault)\\b)",
  "://|\\$\\(|\\|",
);
// "Run the tests before you push" allows no push, and tidying up is easy to undo.
const HARMLESS =
  /\b(?:before|after|when|whenever) (?:(?:you|we|every|each|any|a) )?[\w-]+(?: to \w+)?|\b(?:remov|delet|drop)\w* (?:the |any |all )?(?:unused|dead|trailing|debug|commented)\b/gi;
const HERE_OR_NEVER_MIND = /\b(?:(?<!from (?=here on\b))here|never ?mind)\b/i;
// "Use pnpm, not npm" is general. "Use a map in parseArgs" points at something in the task at hand.
const LASTING = pattern(
  `\\b(?:always|never|ever|prefer|remember|${FROM_NOW_ON}|future|whenever|every time|in general|in (?:this|the) (?:project|repo\\w*|codebase)|we)\\b`,
);
// Weaker signs of the same: enough to ask a person, but not to drop the rule.
const ARTICLE = /\b(?:an?|this|my)\b/i;
const IDENTIFIER = /[a-z][A-Z]/;
/** What an agent does as it works. "Show", "open" and "retry" are what a product does. */
const WORKS =
  /\b(?:always|never)(?:,? ever)? (?:use|prefer|avoid|run|(?:hand-)?edit|modify|touch|change|write|ask|check with|confirm|explain|answer|reply|tell|install|import|export|indent|name|format|document|annotate|test|build|deploy|publish|release|sign|tag|mock|hard-?code|ignore|swallow|suppress|break|refactor|rename|follow|pin|bump|upgrade|guess|assume|work|read|review|cast|type)\b/i;
/** After these, a path is a route or a file that the product uses. */
const SERVES =
  /\b(?:always|never) (?:redirect|navigate|route|link|render|show|display|return|respond|serve|fetch|load|poll)\b/i;
const AT_RUN_TIME =
  /\b(?:while \w+ing|on (?:\w+ )?(?:load|start-?up|click|submit|hover|error|failure)|(?:when|if|after|before) (?:the|a) (?:user|page|app|request|form))\b/i;

/** "Always show the spinner while loading" is a requirement of the task, though it is worded as a rule. */
function mayDescribeProduct(text: string): boolean {
  if (!/\b(?:always|never)\b/i.test(text) || saysItLasts(text)) return false;
  const isAboutWork = WORKS.test(text) || namesAHabit(text) || (pathsIn(text).length > 0 && !SERVES.test(text));
  return !isAboutWork || AT_RUN_TIME.test(text);
}

/**
 * Why a sentence of the user's is not plainly a low-risk, lasting rule. Whatever is not recognised waits, unless they
 * asked for it to be kept.
 */
export function doubtsAbout(sentence: string, isRequested: boolean): string[] {
  const text = plainly(sentence);
  const isPlainRule = PLAIN_RULE.test(text) && !text.endsWith("?") && text.length <= 320;
  const namesThing = namesParticularThing(text) || ARTICLE.test(text) || IDENTIFIER.test(text);
  const isParticular = namesThing && !LASTING.test(text);
  const isPassing = isForTheMoment(text) || hedges(text) || HERE_OR_NEVER_MIND.test(text);
  return [
    !isRequested && !isPlainRule && "it may be a remark, and not a rule",
    !isRequested && mayDescribeProduct(text) && "it may say what the product should do, and not how to work",
    HARD_TO_UNDO.test(askedBy(text).replace(HARMLESS, " ")) && "it allows something that is hard to undo",
    (isPassing || (!isRequested && isParticular)) && "it may be meant for the present task only",
    (pointsBack(text) || hasPronounSubject(text)) && "it does not stand on its own",
  ].filter((reason) => reason !== false);
}
