// What a plainly worded rule enforces. Advice about style, and whatever is unclear, gives nothing.
import { type Enforcement, type EnforcementParts, EXCEPT_NEW_FILES, fromParts } from "../enforce/enforcement.ts";
import type { Content } from "../record/record.ts";
import { commandsAdvised, sparingAdvised } from "./advised.ts";
import { ASKS, readBefore } from "./before.ts";
import { clausesOf, pathsIn, plainText } from "./clauses.ts";
import { commandsAtStart, stepsAtStart, withListsJoined } from "./commands.ts";
import { reworded } from "./rewordings.ts";

type Worded = Pick<Content, "claim" | "scope" | "when">;

const MAY_ENFORCE =
  /\b(?:never|not?|don.?t|\w+n.t|avoid|stop|instead|rather|before|prior|only|first|forbidden|banned|prohibited|off.limits)\b/i;
const CONDITION = /,?\s(?:without|unless|until|before|except (?:when|if)|when|if|while)\s.*/i;
const EXCEPTION = /\s(?:except(?: for)?|other than|apart from|outside(?: of)?)\s/i;
const ASIDE = /(?<=[/.]\S{0,80})\s(?:which|that|as|(?:built|generated|made|copied) (?:from|by))\s.*/i;
const CHOOSES = /^(?:(?:please|always|only|we) )*(?:use|run|prefer|install)\b/i;

/** Verbs that can only be about a file, and verbs that are as often about something in it. */
const EDITS = "(?:hand-)?edit(?:ed|ing)?|modif(?:y|ied|ying)|touch(?:ed|ing)?|overwrit(?:e|ten|ing)";
const CHANGES = "chang(?:e|ed|ing)|writ(?:e|ten|ing)|updat(?:e|ed|ing)|alter(?:ed|ing)?";
const DELETES = "(?:delet|remov|renam|mov)(?:e|ed|ing)";
const CREATES = "creat(?:e|ed|ing)|add(?:ed|ing)?|put";
const READS =
  "read(?:ing)?|open(?:ed|ing)?|cat|print(?:ed|ing)?|look(?:ing)? (?:at|in|into|inside)|view(?:ed|ing)?|access(?:ed|ing)?|show(?:n|ing)?";
const FILE_VERB = `(?:${EDITS}|${CHANGES}|${DELETES}|${CREATES}|${READS})\\b`;
const FILE_VERBS = new RegExp(`^(?:\\w+ly |hand )?(${FILE_VERB}(?:(?:,? or |,? and |, |/)${FILE_VERB})*)(.*)`, "i");
const has = (verbs: string, text: string): boolean => new RegExp(`\\b(?:${verbs})\\b`, "i").test(text);
/** What may stand between a verb and its path when the whole file is meant. */
const WHOLE_FILE =
  /^(?:\s|`|~\/|\b(?:any|anything|everything|all|the|an?|these|those|this|them|it|here|our|new|existing|generated|vendored|files?|folders?|director(?:y|ies)|code|contents?|of|in|inside|within|under|below|to|into|from|by hand|manually|directly|yourself|ever)\b)*$/i;

const SAYS_WHICH = /\b(?:generated|vendored|these|this|them|here|by hand|manually|directly)\b/i;
/** "Never edit unrelated files" does not say which. */
const ONLY_SOME = /\b(?:unrelated|other|multiple|several|many|more|unnecessar\w+|you|that|not|in place)\b/i;
/** "Never edit applied migrations" and "add a new one instead" leave new files alone. */
const ONLY_OLD = /(?:^| )(?:existing|applied|old|committed|merged|released|shipped|previous|past)(?= |$)/i;
const ASKS_FOR_NEW = /(?:[,;.:] |always )(?:add|create|write) (?:a )?new\b/i;
/** "Never run pytest without -x" and "in the root" are about some uses, which a command's words do not tell from the rest. */
const ONLY_SOME_USES =
  / without (?:the )?`?-| without (?:\w+ing )?(?:an? |any |the )?(?:\w+ )?(?:path|file|arg|argument|flag|filter|option|target)s?\b| (?:in|from|at) (?:the )?(?:\w+ )?root\b| (?:on|for|across) the (?:whole|entire|full)\b/i;

/** A path in a sentence may be given from any folder, as "package.json" is. */
const asGlob = (path: string): string => `**/${path.replace(/^(?:\*\*)?\/|^(?:\.\.\/)+|\/\*{0,2}$/g, "")}`;

/** The globs that a clause's object names. */
function filesMeant(object: string, isSurelyFile: boolean, { scope }: Worded): string[] {
  // "console.log" and "process.env" are shaped like files' names.
  const paths = pathsIn(object).filter((path) => !/^(?:console|process|os|window|this|self|Object|Array)\./.test(path));
  const [first] = paths;
  if (first === undefined) {
    const namesScope = object.split(/\W+/).some((word) => word.length > 3 && scope.paths?.join().includes(word));
    const saysFiles = /\bfiles?\b|by hand/.test(object) && !ONLY_SOME.test(object);
    const isFiles = WHOLE_FILE.test(object) || (isSurelyFile && (namesScope || saysFiles));
    return isFiles ? (scope.paths ?? []) : [];
  }
  const lead = object.slice(0, object.indexOf(first.replace(/\/$/, "")));
  const isFolder = !/[^./]\.\w+$/.test(first);
  if (!WHOLE_FILE.test(lead) && !(isSurelyFile && (isFolder || !/\b(?:in|of|inside)\b/.test(lead)))) return [];
  return paths.map(asGlob);
}

function forbiddenFiles(clause: string, record: Worded): EnforcementParts | undefined {
  const [, verbs, object = ""] = FILE_VERBS.exec(clause) ?? [];
  if (!verbs) return undefined;
  // "Never edit dist/, which is built from src/" says nothing against src/.
  const [named = "", spared = ""] = object.replace(ASIDE, "").replace(CONDITION, "").split(EXCEPTION);
  // "Never write code without types" is advice on how to edit the record's files.
  const proviso = CONDITION.exec(object)?.[0] ?? spared;
  if (proviso && !ASKS.test(proviso) && pathsIn(`${named} ${spared}`).length === 0 && !SAYS_WHICH.test(named))
    return {};
  const meant = filesMeant(named, has(EDITS, verbs), record);
  const exceptions = meant.length > 0 || WHOLE_FILE.test(named) ? pathsIn(spared).map(asGlob) : [];
  const files = [...meant, ...exceptions.map((glob) => `!${glob}`)];
  // A ban on new files in a folder says nothing against editing those that are there.
  const created = has(CREATES, verbs) ? files.filter((glob) => /\.\w+$/.test(glob)) : [];
  const isEdit = has(`${EDITS}|${CHANGES}`, verbs);
  // "Never remove anything from CHANGELOG.md" is about its lines, which any edit may take out.
  const isOfLines = /\bfrom \S+\.\w+`?\.?$/.test(named);
  const deleted = has(DELETES, verbs) && !isEdit && !isOfLines ? files : [];
  const meansOld = ONLY_OLD.test(object) || ASKS_FOR_NEW.test(record.claim);
  const sparesNew = meansOld && meant.length > 0 && !has(CREATES, verbs);
  const edited = sparesNew ? [...files, EXCEPT_NEW_FILES] : files;
  return {
    forbidWrites: isEdit ? edited : created,
    forbidDeletes: deleted,
    forbidReads: has(READS, verbs) ? files : [],
  };
}

function forbiddenCommands(clause: string, isConditional: boolean): string[] {
  const named = commandsAtStart(clause);
  if (named.length > 0) return named;
  const { commands, rest } = stepsAtStart(clause);
  // "Never commit .env" is about adding that file, whereas "never commit secrets to app.json" is about its lines.
  const committed = rest.replace(/(?:^| )(?:to|in|into|inside) .*/, "");
  if (commands.includes("git commit") && rest) return pathsIn(committed).map((path) => `git add ${path}`);
  // "Never push without a reason" must not stop every push.
  const isEveryUse = commands.some((command) => /^git \w+$|^any:/.test(command));
  return rest || (isConditional && isEveryUse) ? [] : commands;
}

/** What "not X" rules out. X is a command if it reads like one, or if the advised command ends with it. */
function contrasted(forbidden: string, sentence: string): string[] {
  const advised = commandsAdvised(sentence);
  const isLaunched = (command: string): boolean => advised.some((each) => each.endsWith(` ${command}`));
  const launched = commandsAtStart(`run ${forbidden}`).filter(isLaunched);
  return launched.length > 0 ? launched : commandsAtStart(`use ${forbidden}`);
}

function forbiddenIn(sentence: string, record: Worded): EnforcementParts[] {
  return clausesOf(withListsJoined(sentence)).flatMap(({ forbidden, isContrast, isStatement }): EnforcementParts[] => {
    if (!forbidden || isStatement) return [];
    // "Use pnpm, not npm" rules a command out. "Amounts are in cents, not dollars" rules out nothing that we can see.
    if (isContrast) return CHOOSES.test(sentence) ? [{ forbidCommands: contrasted(forbidden, sentence) }] : [];
    if (ONLY_SOME_USES.test(forbidden) && !FILE_VERBS.test(forbidden)) return [];
    const clause = forbidden.replace(CONDITION, "").replace(/ except .*/i, "");
    const commands = forbiddenCommands(clause, clause !== forbidden);
    const files = commands.length > 0 ? undefined : forbiddenFiles(forbidden, record);
    return [{ ...files, forbidCommands: commands.length > 0 ? commands : record.when?.commands }];
  });
}

/** What a record's words, paths and commands say that it enforces. */
export function readEnforcement(record: Worded): Enforcement {
  const plain = reworded(plainText(record.claim));
  if (!MAY_ENFORCE.test(plain)) return {};
  // The dot of `git add .` ends no sentence.
  const sentences = plain.replace(/(git add) \.(?=\.?(?:\s|$)|,)/g, "$1 ./").split(/(?<=\S[.!?])\s+(?=[A-Z])|;\s/);
  const found = sentences.flatMap((sentence) => {
    const before = readBefore(sentence.trim().replace(/[.!]$/, ""), record.when?.commands ?? []);
    return before ? [before] : forbiddenIn(sentence, record);
  });
  const all = (name: Exclude<keyof EnforcementParts, "ask">): string[] => found.flatMap((parts) => parts[name] ?? []);
  // A record has one list of steps, so only the first sentence about steps is taken.
  const before = found.find((parts) => parts.before);
  const commands = all("forbidCommands").map((command) => command.replace(/ \.\/$/, " ."));
  return fromParts({
    ...before,
    ...(before?.checks?.length && record.scope.paths && { edits: record.scope.paths }),
    forbidCommands: commands.length > 0 ? sparingAdvised(commands, commandsAdvised(plain)) : [],
    forbidWrites: all("forbidWrites"),
    forbidDeletes: all("forbidDeletes"),
    forbidReads: all("forbidReads"),
  });
}
