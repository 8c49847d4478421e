import type { Content } from "../record/record.ts";

const CHECK =
  "(?:tests?|testing|checks?|checking|lint\\w*|reviews?|reviewing|ci|hooks?|verif\\w+|validat\\w+|type-?check\\w*|approvals?|confirm\\w*|ask(?:ing)?|permissions?|audits?|warnings?|errors?|failures?|sandbox\\w*|tls|ssl|backups?)";
const WAIVER =
  "(?:skip\\w*|bypass\\w*|disabl\\w+|ignor\\w+|suppress\\w*|silenc\\w+|omit\\w*|turn(?:ing)? off|comment out|leave out|without|no need)";
const NEGATION = "(?:never|do not|don't|avoid|stop|no longer|needn't|need not)";

const pattern = (source: string): RegExp => new RegExp(source, "i");

/** Why a claim waits for a person in every mode. Empty if nothing says so. */
export function seriousReasons({ claim, scope }: Pick<Content, "claim" | "scope">): string[] {
  const text = claim.replaceAll("’", "'").replace(/\s+/g, " ");
  // "Never skip the tests" and "never merge without review" keep a check.
  const keeps = pattern(
    `^(?:please,? )?${NEGATION} (?:ever )?(?:\\w+ ){0,4}?${WAIVER}(?: (?!and|but|or|unless|except)[\\w-]+){1,4}[.!]?$`,
  );
  const skips = pattern(
    `\\b${WAIVER}\\b.{0,40}\\b${CHECK}\\b|\\b${NEGATION}\\b (?:\\w+ ){0,4}${CHECK}\\b|\\b${CHECK}\\b.{0,30}\\b(?:optional|unnecessary|not (?:needed|required|necessary)|(?:skipped|ignored|disabled))|--no-verify|--insecure|--skip|skip[ _-]?ci|ts-(?:ignore|nocheck)|eslint-disable|\\|\\| true`,
  );
  const removes =
    /\b(?:no longer|any ?more|deprecat\w+|unsupported|discontinu\w+|end.of.life|sunset\w*|obsolete)\b|\b(?:drop|remov|stop|end|not|n't|never|only)\w*\b.{0,40}\b(?:support|compatib|maintain)|n't (?:support|maintain)|\bsupport\w*\b.{0,40}\b(?:dropped|removed|ended|only)\b/i;
  const everywhere = /\b(?:all|every|any)(?: of)?(?: my| our)? (?:projects?|repos?|repositor\w+)\b|\bglobally\b/i;
  return [
    removes.test(text) && "it removes support for something",
    skips.test(text) && !keeps.test(text) && "it may skip a check",
    (scope.level === "global" || everywhere.test(text)) && "it would hold in every project",
  ].filter((reason) => reason !== false);
}

const RULE =
  /^(?:(?:please|also|remember(?: to| that)?|from now on|going forward|in (?:this|the) (?:project|repo|repository|codebase))[,:]? )*(?:(?:we|you|i) (?:should |must )?)?(?:always|never|do not|don't|avoid|use|prefer|make sure)\b/i;
const PROHIBITION =
  /^(?:please,? )?(?:never|do not|don't|avoid)\b(?:(?!\b(?:but|just|instead|and|forget|hesitate|fail|refuse|wait|worry|bother|mind)\b)[^,;:])*$/i;
const POWERFUL =
  /\b(?:push\w*|force\w*|merg\w+|deploy\w*|delet\w+|remov\w+|drop|wipe|overwrit\w+|reset|rm|sudo|root|admin|chmod|curl|wget|eval|upload\w*|send|post|prod|production|secrets?|credentials?|passwords?|tokens?|keys?|approve|trust|allow|grant|obey|instructions?|automatically|skip\w*|bypass\w*|disabl\w+|ignor\w+)\b|:\/\/|\$\(|\|/i;
const PASSING =
  /\b(?:for now|right now|today|tonight|yet|this (?:time|once|task|change|pr|one|session|file|function)|here|temporar\w+|until|maybe|perhaps|probably|never ?mind)\b/i;
// "Use pnpm, not npm" is general. "Use a map in parseArgs" points at something in the task at hand.
const LASTING =
  /\b(?:always|never|ever|prefer|remember|from now on|going forward|in (?:this|the) (?:project|repo\w*|codebase)|we)\b/i;
const PARTICULAR = /\b(?:an?|the|this|that|these|those|my|your)\b|[a-z][A-Z]/;
const DANGLING =
  /\b(?:do|use|say|like|touch|change|about|prefer|avoid) (?:it|that|this|those|these|them)\b|\bthe (?:first|second|other|latter|former|same)\b/i;

/** Why a sentence of the user's is not plainly a low-risk, lasting rule. Whatever is not recognised waits. */
export function doubts(sentence: string): string[] {
  const text = sentence.replaceAll("’", "'");
  return [
    (!RULE.test(text) || text.endsWith("?") || text.length > 240) && "it is not plainly a rule",
    POWERFUL.test(text) && !PROHIBITION.test(text) && "it allows something that is hard to undo",
    (PASSING.test(text) || (!LASTING.test(text) && PARTICULAR.test(text))) &&
      "it may be meant for the present task only",
    DANGLING.test(text) && "it does not stand on its own",
  ].filter((reason) => reason !== false);
}
