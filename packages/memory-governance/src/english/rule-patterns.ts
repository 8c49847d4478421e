// The cues with which people mark a sentence as a rule. A lesson that has none is for a model to find.
import { FROM_NOW_ON, pattern } from "./questions.ts";

// A verb that gives an order is known by what it is not: another form's ending, or a word that often follows "never".
const NOT_AN_ORDER =
  "an?|the|this|that|my|our|your|one|same|on|in|at|to|with|again|before|after|once|ever|enough|mind|more|so|too|very|good|happy|glad|nice|fun|true|false|null|empty|green|red|slow|late|have|had|saw|knew|know|felt|got|thought|think|met|did|heard|understood|went|made|say|like|love|want|worry|give up|it|you|we|there";
const VERB = `(?!(?:${NOT_AN_ORDER})\\b)(?:open|run|sign|assign|define|inline|clean|bring|embed|apply|reply|rely|do|go|be|[a-z-]{3,}(?<![^su]s|ed|ing|ly|en|wn|ne|ful|[^a]ble))\\b`;
const OBJECT = " (?!(?:is|was|are|seems?|means|doesn't|isn't|of|that|when)\\b)\\S";

const OPENER =
  "(?:(?:please|pls|also|just|but|remember(?: to| that)?|make sure (?:to|you|that you)|be sure to|i (?:want|need|'d like) you to)[,:]? )*";
const CONDITION = "(?:(?:when|if|before|after|for|in)\\b[^,]{1,80}, )?";
const ORDER = `${OPENER}(?:(?:we|you)(?: (?:should|must|need to|have to))? )?(?:(?:always|never|only|do not|don'?t)(?: ever)? )?${VERB}`;
const PRESCRIBES = "(?!(?:it|this|that|they|i|there|things) )(?:[\\w'-]+ ){1,5}(?:must|should)\\b";
const HERE =
  "(?:in|for|across|throughout) (?:this|our|all my|all our|every) (?:repo|repositor(?:y|ie)|project|codebase|team)s?";
const CHOOSES =
  "(?:we (?:(?:always|never|only|don'?t|do not) )?(?:use|prefer|allow)|use|prefer|avoid|always|never|don'?t|do not)\\b";

/** Every cue below has one of these words. A message with none holds no rule. */
export const RULE_WORD =
  /ever|always|prefer|don'?t|do not|\buse|remember|every ?time|from (?:now|here)|forward|future|henceforth|rule|convention|repo|project|codebase|team/i;

/** Compiled when first used, since a hook pays for that with every message. */
function cue(...alternatives: string[]): (sentence: string) => boolean {
  let compiled: RegExp | undefined;
  return (sentence) => {
    compiled ??= pattern(...alternatives);
    return compiled.test(sentence);
  };
}

/** "From now on, …", "In this repo, …", "Whenever you …", "Rule: …". */
export const saysItLasts = cue(
  `^${OPENER}${FROM_NOW_ON}[,:]? ${CONDITION}(?:${ORDER}|${PRESCRIBES}|no \\w+)`,
  `^(?:${ORDER}|${PRESCRIBES}).*(?<!\\b(?:for|to|need|help|works?|breaks?|change|later|it) )\\b(?:from now on|from here on(?: out)?|going forward|ever again)\\W*$`,
  `^${OPENER}${HERE}[,:]? (?:${CHOOSES}|${PRESCRIBES})`,
  `^${OPENER}${CHOOSES}.*\\b${HERE}\\b`,
  `^${OPENER}(?:don'?t|do not) ever ${VERB}`,
  `^${OPENER}(?:whenever|every ?time) (?:you|i ask)\\b[^,]+, (?!we |you (?!must|should))${ORDER}`,
  `^(?:(?:an?|one|our|my|new|house|team|project|general) )*(?:rule|convention): (?:${CHOOSES}|${PRESCRIBES}|no )`,
);

/** "Always …", "Never …". Inside a request, these may be what the product should do. */
export const saysAlwaysOrNever = cue(
  `^${OPENER}${CONDITION}${OPENER}(?:(?:you|we) (?:must|should|have to|need to) )?(?:always|never(?:,? ever)?) ${VERB}${OBJECT}`,
  "^we (?:always|never) (?:use|commit|push|mock|merge|squash|rebase|deploy|edit|write) (?!the |that |this |to the )",
);

/** "We use X, not Y", "Don't use X, we use Y", "I prefer …". */
export const statesAChoice = cue(
  "^(?:we|this (?:repo|project|codebase|team)) (?:only )?(?:uses?|prefers?) .+\\b(?:not|never|instead of|rather than)\\b",
  `^${OPENER}(?:don'?t|do not) use [^,;]{1,40}[,;] we (?:use|prefer) `,
  "^i (?:(?:always|generally|usually|strongly) )?prefer (?!to |the |this |that |it |your |how |what |you |option |yours|mine|\\w )",
);

/** "Use X, not Y", which is a rule only if it is about tools or habits. */
export const setsOneAgainstAnother = cue(
  `^${OPENER}(?:use|prefer) .{1,40}\\b(?:not|never|instead of|rather than|over) `,
  `^${OPENER}(?:don'?t|do not) use [^,;]{1,40}[,;] (?:use|prefer) `,
);

/** It names something that people have working habits about, as against what the product should do. */
export const namesAHabit = cue(
  "\\b(?:commit\\w*|push\\w*|branch\\w*|rebas\\w+|squash\\w*|merg\\w+|prs?|pull requests?|changelog|changesets?|lint\\w*|formatter|dependenc\\w+|lockfiles?|migrations?|secrets?|credentials|emojis?|comments|docstrings?|semicolons|em.dashes|summaries|apolog\\w+|replies|answers|git|main|master|production|tests|sudo|generated|type hints|imports|exports|mocks|tabs|spaces)\\b",
  "\\b(?:npm|npx|pnpm|yarn|bun|deno|pip|poetry|uv|conda|jest|vitest|pytest|eslint|prettier|biome|ruff|docker|podman|rg|grep)\\b",
);

/** A short remark that says nothing of a task: thanks, a reproach, or a word that leads in. */
export const isSmallTalk = cue(
  "^(?:\\W*|(?:no+|nope|wrong|yes|ok(?:ay)?|thanks?|thank you|good|great|nice|perfect|that works|that's (?:the \\w+ time|wrong|not)|you did it again|revert that|undo that|please)\\b.{0,24})$",
);
