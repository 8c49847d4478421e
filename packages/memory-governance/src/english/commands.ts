// The commands that English words name: quoted, spelled out, or as a step such as "pushing to main".

/** Programs that a sentence can name without saying "run", and that are not also words of a language. */
const PROGRAM =
  /^(?:git|gh|npm|npx|pnpm|yarn|bunx?|deno|node|pip3?|pipenv|poetry|uvx?|conda|python3?|pytest|tox|cargo|rustup|gofmt|mvn|gradlew?|dotnet|bundle|rake|rails|composer|docker|docker-compose|podman|kubectl|helm|terraform|tofu|pulumi|aws|gcloud|az|sudo|rm|mv|chmod|chown|curl|wget|ssh|scp|rsync|sed|awk|grep|rg|jest|vitest|mocha|eslint|prettier|biome|ruff|flake8|mypy|tsc|brew|apt|apt-get|mise|prisma|psql|pkill|killall|\.{1,2}\/\S+|\S+\.sh|\S+\/\S+\.(?:py|rb|[cm]?[jt]s))$/;
/** Programs that are everyday words too, and so count only after "use" or between backticks. */
const WORD_OR_PROGRAM = /^(?:go|make|just|find|cat|black|kill|tail|head)$/;
const ENDS_COMMAND =
  /^(?:an?|the|this|that|it|in|on|at|to|for|from|with|against|inside|into|as|and|but|here|there|again|first|locally|directly|manually|yourself|ever|anywhere|command|commands|script|task|flag|option|is|are|has|have|must|should|needs?|passes|pass|succeeds)$/i;
const RUN_VERB = /^(?:run|runs|running|execute|executing|invoke|invoking|start|starting)\s+/i;
const USE_VERB = /^(?:use|using|call|calling|do|pass|passing)\s+/i;

const STEPS: ReadonlyArray<readonly [RegExp, readonly string[]]> = [
  [/^force[- ]?push\w*/i, ["git push --force", "git push --force-with-lease"]],
  [/^push(?:es|ed|ing)?\b/i, ["git push"]],
  [/^amend(?:s|ed|ing)?\b/i, ["git commit --amend"]],
  [/^(?:(?:mak|creat)(?:e|ing) (?:an? |any )?)?commit(?:s|t?ed|t?ing)?\b/i, ["git commit"]],
  [/^rebas(?:e|es|ed|ing)\b/i, ["git rebase"]],
  [/^merg(?:e|es|ed|ing)\b/i, ["git merge", "gh pr merge"]],
  [/^(?:(?:open|creat|submitt?|rais)(?:e|ing)? (?:an? |the )?)?(?:PRs?|pull requests?)\b/i, ["gh pr create"]],
  [/^(?:install|add)(?:ing)? (?:an? |any )?(?:new )?(?:dependenc(?:y|ies)|packages?)\b(?!\.)/i, ["any:install"]],
  [/^publish(?:es|ed|ing)?\b/i, ["any:publish"]],
  [/^deploy(?:s|ed|ing|ment)?\b/i, ["any:deploy"]],
  [/^releas(?:e|es|ed|ing)\b/i, ["any:release", "gh release create"]],
];
/** Words that add nothing to a step, as in "push your changes directly". */
const STEP_FILLER =
  /\b(?:directly|straight|ever|anything|any|your|my|the|code|changes?|work|commits?|yourself|automatically|on your own|here|in this (?:repo|repository|project)|branch(?:es)?|to (?:a |the )?(?:remote|origin|github|npm|prod|production)(?!\/)|is made|a new version|package|PRs?)\b|`/gi;
const SOME_BRANCHES = /^(?:to|on|onto|into) (?:an? )?(?:shared|protected|public|published|default)$/i;
const ON_BRANCH = /^[^,]*? (?:to|on) (?:the )?`?(main|master|develop|trunk)\b`?(?: branch)?$/;
const FLAG = /(?<![\w-])--?[a-zA-Z][\w-]*/g;

function isProgram(word: string, isMarked: boolean): boolean {
  return PROGRAM.test(word) || (isMarked && WORD_OR_PROGRAM.test(word));
}

/** Code in backticks is a command if it is run, starts with a program, or has an option. Otherwise it is source. */
function quotedCommands(text: string, isRun: boolean): string[] {
  const leading = /^(?:`[^`]+`(?:,? (?:or|and|nor) |, |\/)?)+/.exec(text)?.[0] ?? "";
  const quoted = [...leading.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code.trim());
  const commands = quoted.filter((code) => {
    const isSource = /[(){};=]/.test(code.replace(/-[\w-]+=\S*/g, ""));
    return !isSource && (isRun || isProgram(code.split(" ")[0] ?? "", true) || /(?:^| )--[a-z]/.test(code));
  });
  return commands.flatMap((code) => code.split(/\s*&&\s*/));
}

function spelledCommands(text: string, isRun: boolean, isUsed: boolean): string[] {
  const commands: string[] = [];
  for (const part of text.split(/,? (?:or|nor|and) |, /)) {
    const all = part.trim().split(" ");
    const end = all.findIndex((word) => ENDS_COMMAND.test(word));
    const words = end < 0 ? all : all.slice(0, end);
    const [first = ""] = words;
    const hasCommandShape =
      words.length > 1 && /^[a-z][\w.-]*$/.test(first) && words.some((word) => /[-:/]/.test(word));
    if (!isProgram(first, isRun || isUsed) && !first.startsWith("--") && !(isRun && hasCommandShape)) break;
    commands.push(words.join(" "));
  }
  return commands;
}

/** The commands at the start of a text such as "run `a` or `b`" or "use npm", with the options that it goes on to name. */
export function commandsAtStart(text: string): string[] {
  const isRun = RUN_VERB.test(text);
  const isUsed = USE_VERB.test(text);
  const object = text
    .replace(RUN_VERB, "")
    .replace(USE_VERB, "")
    .replace(/^(?:the|a|plain|bare) (?=`|--)/i, "");
  const commands = object.startsWith("`") ? quotedCommands(object, isRun) : spelledCommands(object, isRun, isUsed);
  const options = / with (.*)/.exec(object.replace(/^`[^`]*`/, ""))?.[1]?.match(FLAG) ?? [];
  const branch = ON_BRANCH.exec(object)?.[1];
  return commands.flatMap((command) => {
    if (isOnlyOneUse(command, object)) return [];
    const whole = [command, ...options].join(" ");
    return branch && command.startsWith("git ") ? onBranch(whole, branch) : whole;
  });
}

/** "Never use git to store videos" and "avoid `make` macros" leave the program's other uses alone. */
function isOnlyOneUse(command: string, text: string): boolean {
  const rest = text.replace(/^`?\w+`? /, "");
  if (command === "git") return /^(?:to|for) /.test(rest);
  return WORD_OR_PROGRAM.test(command) && /^(?:in (?!th)|(?!commands)[a-z]{3,}s\b)/.test(rest) && rest !== text;
}

/** "Never use npm, yarn or bun" is one clause, though a comma mostly ends one. */
export function withListsJoined(sentence: string): string {
  return sentence.replace(/, (?=(\S+)(?: [\w-]+){0,2},? or )/g, (comma, next) => (PROGRAM.test(next) ? " or " : comma));
}

function onBranch(command: string, branch: string): string {
  return command.startsWith("git push") ? `${command} ${branch}` : `${command} on ${branch}`;
}

/**
 * The commands of the steps at the start of a text, such as "commit or push to main". `rest` is what the text goes on
 * to say of them and no command can show, such as "secrets".
 */
export function stepsAtStart(text: string): { commands: string[]; rest: string } {
  let commands: string[] = [];
  let rest = text.replace(/^(?:(?:you|we|directly|ever|auto-?|each|every|any|an?|the) ?\b)+/i, "");
  for (let step = STEPS.find(([verb]) => verb.test(rest)); step; ) {
    commands.push(...step[1]);
    rest = rest.replace(step[0], "").trim();
    const next = rest.replace(/^(?:,? ?(?:or|and|nor) |, |\/)(?:you |an? )?/, "");
    step = next === rest ? undefined : STEPS.find(([verb]) => verb.test(next));
    if (step) rest = next;
  }
  const options = rest.match(FLAG) ?? [];
  rest = rest.replace(FLAG, "").replace(/\b(?:with|using)\b(?=[\s`]*$)/, "");
  rest = rest.replace(STEP_FILLER, " ").replace(/\s+/g, " ").trim();
  commands = commands.map((command) => [command, ...options].join(" "));
  if (SOME_BRANCHES.test(rest)) {
    // Which branches those are cannot be told. A step that is dangerous anywhere is meant everywhere.
    const onUsual = (command: string): string[] => ["main", "master"].map((name) => onBranch(command, name));
    return {
      commands: commands.flatMap((command) => (/^git \w+$/.test(command) ? onUsual(command) : command)),
      rest: "",
    };
  }
  const branches = /^(?:to|on|onto|into) ([\w./*-]+(?:(?:,? or |,? and |, )[\w./*-]+)*)$/.exec(rest)?.[1];
  if (!branches) return { commands, rest };
  const names = branches.split(/,? or |,? and |, /).map((name) => name.replace(/^origin\//, ""));
  const inGit = commands.filter((command) => command.startsWith("git "));
  if (inGit.length === 0) return { commands, rest };
  return { commands: inGit.flatMap((command) => names.map((name) => onBranch(command, name))), rest: "" };
}

/** The commands of the steps that a claim is about, as `git push` is for "before pushing" and "never push to main". */
export function stepsMentioned(claim: string): string[] {
  const leads = claim.matchAll(/\b(?:before|when|whenever|after|never|not|don't) (?:(?:you|we|every|each|any|a) )?/gi);
  return [...leads].flatMap(
    ({ index, 0: lead }) => STEPS.find(([verb]) => verb.test(claim.slice(index + lead.length)))?.[1] ?? [],
  );
}
