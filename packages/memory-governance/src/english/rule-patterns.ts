// The shapes of a sentence that states a rule.
import { FROM_NOW_ON, pattern } from "./questions.ts";

// The lookahead excludes nothing. Without it V8 compiles a list again for each way of reaching it, which takes ten times as long.
const anyOf = (words: string): string => `(?=\\S)(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

// A closed list keeps "always fails" and "never seen that" from reading as orders.
const VERB = anyOf(`
  add alias amend annotate answer apply ask assert assume avoid await back base be branch build bump bundle bypass cache call
  cast catch change check choose cite clean close comment commit compare compile concatenate configure confirm convert copy
  create declare default define delete depend deploy describe disable do document double-check drop edit email enable end
  ensure escape explain export expose favou?r fetch fix follow force force-push format generate give go guess hand-edit handle
  hard-?code ignore implement import include indent inline install introduce keep label leave let limit link lint list log
  look make mark mention merge migrate mock modify move mutate name open paginate pass paste pick pin place prefer prefix
  print provide publish pull push put quote raise reach read rebase record refactor reference reformat regenerate release rely
  remove rename reorder replace reply report represent reset respond restart return reuse review rewrite run sanitize save
  send separate set share ship show sign silence skip sort specify spell split squash stage start state stick store suggest
  summari[sz]e suppress swallow tag talk target tell test throw touch treat trust update upgrade use validate verify wait work wrap write`);
// Any other verb is known by what it is not: an ending of another form, or a word that often follows "always" or "never".
const ANY_VERB = `(?!${anyOf(`
  an? the this that my our your one same on in at to with again before after once ever enough mind more so too very good
  happy glad nice fun true false null empty green red slow late be have had saw knew felt got thought met did heard
  understood went made say like love want give_up`)}\\b)[a-z-]{3,}(?<!s|ed|ing|ly|en|wn|ne|ful|ble)`;
const TOOL = anyOf(`
  npm npx pnpm yarn bun deno pip pipenv poetry uv conda maven gradle jest vitest mocha pytest unittest playwright cypress
  eslint prettier biome ruff black flake8 tabs spaces rg ripgrep grep fd podman docker rebase squash (?:camel|snake|kebab|pascal).?case axios
  lodash moment dayjs date-fns pathlib python3 (?:single|double)_quotes (?:named|default)_exports (?:british|american)_\\w+`);
/** What people have standing habits about, as against what one piece of code should do. */
const HABIT = anyOf(`
  commit\\w* push\\w* branch\\w* rebas\\w+ squash\\w* merg\\w+ prs? pull_requests? changelog changesets? lint\\w* formatter
  dependenc\\w+ lockfiles? migrations? secrets? credentials emojis? comments docstrings? semicolons em.dashes summaries
  apolog\\w+ replies answers git main master production tests sudo generated type_hints imports exports mocks ${TOOL.replaceAll(" ", "_")}`);

const OPENER =
  "(?:(?:please|pls|also|just|but|remember(?: to| that)?|make sure (?:to|you|that you)|be sure to|i (?:want|need|'d like) you to|i'd like you to)[,:]? )*";
const ORDER = `${OPENER}(?:(?:we|you)(?: (?:should|must|need to|have to))? )?(?:(?:always|never(?: ever)?|only|do not|don'?t)(?: ever)? )?${VERB}\\b`;
const ONWARD = `(?:for future \\w+|${FROM_NOW_ON}|next time|in general|ever again)`;
const PLACE =
  "(?:in|for|across|throughout|on) (?:this|our|the whole|all my|all our|all|every|any) (?:repo|repositor(?:y|ie)|project|codebase|monorepo|team)s?";
// "Should" also says what is expected to happen, so it counts only with a word that prescribes.
const MUST =
  "(?:must(?! have been)|should (?:always|never|not|only|follow|use|start|end|include|go|live|stay|come|have (?:an?|their)|be (?:written|named|kept|pinned|signed|documented|lowercase|small|short)))";
const WE_DO =
  "we (?:(?:always|never|only|don'?t|do not|must|should) )*(?:use|prefer|allow|commit|push|mock|merge|squash|rebase|deploy|release|tag|edit|indent|write)\\b";
const DIRECTIVE = `${OPENER}(?:${WE_DO}|(?:always|never|only|don'?t|do not) (?:ever )?${VERB}\\b|(?:use|prefer|keep|avoid)\\b|stop \\w+ing\\b|no (?:more )?\\w+s\\b|i (?:want|prefer|expect) (?!to))`;
const CONDITION = "(?:(?:when|if|before|after)\\b[^,]+, )?";
const SUBJECT = "(?!it |this |that |they |i |there |things )(?:[\\w'-]+ ){1,5}";
const STYLE = `(?:${HABIT}|functions|classes|returns|composition|inheritance|interfaces|types|enums|names|naming|loops|async|promises|hooks|\\w*strings|immutab\\w+|explicit|readab\\w+|librar\\w+)`;

// A plural with no article names a sort of thing, and not one in the task.
const GENERIC_PLURAL =
  "(?!(?:the|this|that|these|those|my|your|our|its|any of|changes|files)\\b)(?:[\\w`.-]+ ){0,2}[\\w`.-]+(?<![su]|thi)s`?";

/** Something that a sentence matches or does not. */
export type Wording = Pick<RegExp, "test">;

/**
 * Wordings that all need one of the words in `cue`. They take milliseconds each to compile, which a hook pays for
 * every message, so a sentence with no such word does not try them.
 */
function needing(cue: RegExp, sources: readonly string[]): Wording {
  const patterns = sources.map((source) => pattern(source));
  return { test: (text) => cue.test(text) && patterns.some((one) => one.test(text)) };
}

/** Every wording below needs one of these. A message with none holds no rule. */
export const RULE_WORD =
  /ever|always|prefer|must|should|need|don'?t|do not|avoid|stop|quit|hate|dislike|\buse|\bwrite|indent|remember|in mind|time|from (?:now|here)|forward|future|henceforth|general|rule|convention|policy|standard|style|repo|project|codebase|team/i;

/** Wordings that say by themselves that they outlast the task. */
export const SAYS_IT_LASTS = needing(
  /from (?:now|here)|forward|future|henceforth|time|rule|general|ever|repo|project|codebase|team|remember|in mind|convention|policy|preference|standard|style/i,
  [
    `^${OPENER}(?:${ONWARD}|${PLACE})[,:]? ${CONDITION}${DIRECTIVE}`,
    `^${OPENER}${ONWARD}[,:]? ${CONDITION}${ORDER}`,
    `^${OPENER}(?:${ONWARD}|${PLACE})[,:]? ${SUBJECT}(?:${MUST}|go(?:es)? (?:in|under|through)|lives? (?:in|under|next))\\b`,
    `^(?:${ORDER}|${SUBJECT}${MUST}\\b).*(?<!\\b(?:for|to|need|help|works?|breaks?|change|later|it) )\\b(?:from now on|from here on(?: out)?|(?:going|moving) forward)\\W*$`,
    `^${OPENER}(?:${WE_DO}|(?:always|never|only|don'?t|do not) ${VERB}\\b|(?:use|prefer|avoid)\\b).*\\b${PLACE}\\b`,
    `^${OPENER}(?:never|don'?t|do not) (?:ever )?${VERB}\\b.* (?:ever|ever again)\\W*$`,
    `^${OPENER}(?:don'?t|do not) ever ${VERB}\\b`,
    `^${OPENER}(?:whenever|every ?time|any ?time|each time) (?:you|i ask)\\b[^,]+, (?!we |you (?!must|should))${ORDER}`,
    `^${ORDER}.* (?:whenever|every ?time|any ?time) you\\b`,
    `^(?:(?:an?|one|the|our|my|new|house|team|project|repo|general|standing|hard|golden) )*(?:rule(?: of thumb)?|convention|policy|preference)(?: (?:here|of mine|for you))?(?::| is:?(?: that)?) (?:${DIRECTIVE}|no |one |to ${VERB}\\b|${SUBJECT}${MUST})`,
    "^no [^,]{3,60}, ever\\W*$",
    `^(?:our|the team's|the house|my) (?:\\w+ )?(?:convention|policy|standard|style) is (?:to |that |${TOOL})`,
  ],
);

/** Wordings of a rule that could also be a requirement of the task at hand. */
export const ALWAYS_OR_NEVER = needing(
  /always|never|prefer|^(?:all|every|any|new|public|commit|pr|pull|branch|migration|secrets|dependencies)/i,
  [
    `^${OPENER}(?:(?:when|if|before|after|for|in)\\b[^,]{1,80}, )?${OPENER}(?:always|never(?:,? ever)?) ${VERB} (?!(?:is|was|are|seems?|means|doesn't|isn't)\\b)`,
    `^${OPENER}(?:always|never) ${ANY_VERB} (?!(?:is|was|are|seems?|means|doesn't|isn't|of|to|for|at|with|that|when)\\b)\\S`,
    `^${OPENER}(?:you|we) (?:must|should|have to|need to) (?:always|never) ${VERB}\\b`,
    `^(?=we (?:always|never) )${WE_DO} (?!the |that |this |to the |\\S+\\(\\))`,
    "^i (?:always (?:want|prefer)|never want|(?:generally|usually|strongly) prefer)\\b",
    `^(?:(?:all|every|any) )?(?:new |public )?(?:commit(?: message)?s?|pr(?: title| description)?s?|pull requests?|branch(?: name| names|es)|migrations?|secrets|dependencies) ${MUST}\\b`,
    `^(?:all|every|any) (?:new|public) (?:\\w+ )?(?:code|file|function|method|class|module|package|component|endpoint|api|route|table|feature|test)(?:e?s)? (?:${MUST}|needs? an?)\\b`,
    "^(?!the |it |this |that |they |i |there )[\\w -]{1,40}s (?:must|should) (?:always|never) (?:be|have|use)\\b",
  ],
);

/** Wordings that are a rule only when they name no particular thing. */
export const STATES_A_CHOICE = needing(/use|prefer|^(?:we|i|this) |stop|quit/i, [
  `^${OPENER}(?:use|prefer) \`?${TOOL}\`?\\b.{0,30}\\b(?:not|never|instead of|rather than|over) `,
  `^${OPENER}(?:use|prefer) .{1,30}\\b(?:not|never|instead of|rather than|over) \`?${TOOL}\\b`,
  "^(?:we|this (?:repo|project|codebase|team)) (?:only )?(?:uses?|prefers?|writes?|indents?) .+\\b(?:not|never|instead of|rather than|over|everywhere)\\b",
  `^(?:we|this (?:repo|project|codebase|team)) (?:only )?(?:uses?|prefers?) \`?${TOOL}\\b`,
  `^we (?:don'?t|do not) (?:allow\\b|(?:use|commit|push|mock|write|merge|put) .*\\b${STYLE}\\b)`,
  `^(?:i )?prefer (?=.*\\b${STYLE}\\b).+\\b(?:over|to|rather than|instead of|not)\\b`,
  `^i (?:prefer|hate|dislike|don'?t (?:like|want)) (?!to |how |what |you ).*\\b${HABIT}\\b`,
  `^${OPENER}(?:stop|quit) (?:add|us|putt|writ|creat|leav|insert|includ|apologi[sz]|ask|end|start|mock|committ|push|wrapp)ing\\b[^,]*$`,
]);

/** A prohibition with nothing to say how long it lasts. */
export const PROHIBITS = needing(/don'?t|do not|avoid/i, [
  `^${OPENER}(?:(?:don'?t|do not) (?:use|put|add|write|include)|avoid) .*\\b${HABIT}\\b`,
]);

/** A way of writing code that is ruled out for a whole sort of thing, as in "do not hardcode ports". */
export const HOUSE_STYLE = needing(/don'?t|do not|avoid|stop|never/i, [
  `^${OPENER}(?:don'?t|do not|avoid|stop|never) (?:hard.?cod(?:e|ing)|swallow(?:ing)?|mock(?:ing)?|inlin(?:e|ing)|duplicat(?:e|ing)|abbreviat(?:e|ing)|nest(?:ing)?|mutat(?:e|ing)|suppress(?:ing)?|log(?:ging)?|leav(?:e|ing)|commit(?:ting)?) ${GENERIC_PLURAL}(?:$|[.!,;:]| [-—–]| (?:in|into|inside|or|and|like|such)\\b(?! (?:the|this|that|here|there)\\b))`,
  `^${OPENER}(?:don'?t|do not|avoid|stop) (?:us(?:e|ing)|add(?:ing)?|writ(?:e|ing)|creat(?:e|ing)) ${GENERIC_PLURAL}(?:[,;:]| [-—–]+) ${OPENER}(?:always |only )?(?:use|prefer|read|import|pass|keep|put)\\b(?! (?:the|this|that|it)\\b)`,
]);
export const ABOUT_HABITS = pattern(`\\b${HABIT}\\b`);
/** A short remark that says nothing of a task: thanks, a reproach, or a word that leads in. */
export const SMALL_TALK = pattern(
  "^(?:\\W*|(?:no+|nope|wrong|yes|ok(?:ay)?|thanks?|thank you|good|great|nice|perfect|that works|that's (?:the \\w+ time|wrong|not)|you did it again|revert that|undo that|please)\\b.{0,24})$",
);
