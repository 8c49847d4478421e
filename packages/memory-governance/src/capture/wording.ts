const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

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
const ONWARD = anyOf(`
  from_now_on from_here_on(?:_out)? (?:going|moving)_forward(?!_with) in_(?:the_)?future henceforth for_future_\\w+ next_time
  as_a_(?:general_)?rule in_general ever_again`);
const PLACE =
  "(?:in|for|across|throughout|on) (?:this|our|the whole|all my|all our|all|every|any) (?:repo|repositor(?:y|ie)|project|codebase|monorepo|team)s?";
const MODAL = "(?:must|should|shall|ha(?:s|ve) to|needs? to)";

const pattern = (source: string): RegExp => new RegExp(source, "i");

/** Wordings that say by themselves that they outlast the task. */
export const DECLARED = [
  `^${OPENER}(?:${ONWARD}|${PLACE})[,:]? (?:(?:when|if|before|after)\\b[^,]+, )?${OPENER}(?:we|always|never|no|all|every|only|don'?t|do not|use|prefer|keep|avoid|stop|i (?:want|prefer|expect))\\b`,
  `^${OPENER}${ONWARD}[,:]? (?:(?:when|if|before|after)\\b[^,]+, )?${ORDER}`,
  `^${OPENER}(?:${ONWARD}|${PLACE})[,:]? .*\\b(?:${MODAL}|go(?:es)? (?:in|under|through)|lives? (?:in|under|next)|always|never)\\b`,
  `^(?:${ORDER}|.*\\b${MODAL}\\b).*\\b(?:from now on|from here on(?: out)?|(?:going|moving) forward|in (?:the )?future)\\W*$`,
  `^${OPENER}(?:we (?:(?:always|never|only|don'?t|do not) )?${VERB}|always|never|don'?t|do not|use|prefer|avoid)\\b.*\\b${PLACE}\\b`,
  `^${OPENER}(?:never|don'?t|do not) (?:ever )?${VERB}\\b.* (?:ever|ever again)\\W*$`,
  `^${OPENER}(?:don'?t|do not) ever ${VERB}\\b`,
  `^${OPENER}(?:whenever|every ?time|any ?time|each time) (?:you|we|i ask)\\b[^,]+, ${ORDER}`,
  `^${ORDER}.* (?:whenever|every ?time|any ?time) you\\b`,
  "^(?:please |also )?(?:remember|keep in mind|for future reference|note for (?:the future|next time))(?: this)?(?::|(?:,| that) (?=(?:we|our|the|this (?:repo|project)|all|always|never|use|no)\\b))\\s*\\S+ \\S+ \\S+",
  "^(?:(?:an?|one|the|our|my|new|house|team|project|repo|general|standing|hard|golden) )*(?:rule(?: of thumb)?|convention|policy|preference)(?: (?:here|of mine|for you))?(?:(?::| is:) (?=no |one |use |keep |prefer |don'?t |do not |.*\\b(?:always|never|must|should)\\b)| is (?:that|to) )\\S+ \\S+",
  "^no [^,]{3,60}, ever\\W*$",
  "^(?:our|the team's|the house|my) (?:\\w+ )?(?:convention|policy|standard|style) is\\b",
].map(pattern);

/** Wordings of a rule that could also be a requirement of the task at hand. */
export const GENERAL = [
  `^${OPENER}(?:(?:when|if|before|after|for|in)\\b[^,]{1,80}, )?${OPENER}(?:always|never(?:,? ever)?) ${VERB}\\b`,
  `^${OPENER}(?:you|we) ${MODAL} (?:always|never) ${VERB}\\b`,
  `^we (?:always|never) ${VERB} (?!the |that |this |\\S+\\(\\))`,
  "^i (?:always (?:want|prefer)|never want|(?:generally|usually|strongly) prefer)\\b",
  `^(?:(?:all|every|any) )?(?:new |public )?(?:commit(?: message)?s?|pr(?: title| description)?s?|pull requests?|branch(?: name| names|es)|migrations?|secrets|dependencies) ${MODAL}\\b`,
  `^(?:all|every|any) (?:new|public) (?:\\w+ )?(?:code|file|function|method|class|module|package|component|endpoint|api|route|table|feature|test)(?:e?s)? (?:${MODAL}|needs?)\\b`,
  `^(?!the |it |this |that |they |i |there )[\\w -]{1,40}s (?:must|should) (?:always|never)\\b`,
].map(pattern);

/** Wordings that are a rule only when they name no particular thing. */
export const BARE = [
  `^${OPENER}(?:use|prefer) \`?${TOOL}\`?\\b.{0,30}\\b(?:not|never|instead of|rather than|over) `,
  `^${OPENER}(?:use|prefer) .{1,30}\\b(?:not|never|instead of|rather than|over) \`?${TOOL}\\b`,
  "^(?:we|this (?:repo|project|codebase|team)) (?:only )?(?:uses?|prefers?|writes?|indents?) .+\\b(?:not|never|instead of|rather than|over|everywhere)\\b",
  `^(?:we|this (?:repo|project|codebase|team)) (?:only )?(?:uses?|prefers?) \`?${TOOL}\\b`,
  "^we (?:don'?t|do not) (?:use|allow|do|commit|push|mock|write|merge|put|accept)\\b",
  "^(?:i )?prefer (?!.*, (?:and|but|so) ).+\\b(?:over|to|rather than|instead of|not)\\b",
  `^i (?:prefer|like|hate|dislike|don'?t (?:like|want)) .*\\b${HABIT}\\b`,
  `^${OPENER}(?:stop|quit) (?:add|us|putt|writ|creat|leav|insert|includ|apologi[sz]|ask|end|start|mock|committ|push|wrapp)ing\\b`,
].map(pattern);

/** A prohibition with nothing to say how long it lasts. */
export const PROHIBITS = pattern(
  `^${OPENER}(?:(?:don'?t|do not) (?:use|put|add|write|include)|avoid) .*\\b${HABIT}\\b`,
);
export const ABOUT_HABITS = pattern(`\\b${HABIT}\\b`);
/** A request for work, or a report of a fault, which makes the sentences around it part of a task. */
export const ASKS_FOR_WORK = pattern(
  `^${OPENER}(?:(?:now|then|next|first),? )?(?:(?:can|could|would) you|let'?s|i (?:need|want) (?:an?|to)|help|design|draft|translate|port|find|debug|${VERB})\\b|^(?:requirements?|spec|acceptance criteria|todo|steps)\\b`,
);
