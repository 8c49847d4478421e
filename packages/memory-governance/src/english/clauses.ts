// What a claim forbids, and the paths that it names, going by its English words.

const CLAUSE_END =
  /[;:!?]\s|[.,]\s(?!(?:or|and) [`\w]+[.,]?$)|\s[-–—]{1,2}\s|\s\(|\s(?=(?:but|just|instead|because|since|so|and (?:always|just|then))\b)/i;
const DENIES =
  /\b(?:never(?: ever)?|do not(?: ever)?|don'?t(?: ever)?|(?:must|should|may) not|(?:mustn|shouldn)'t|avoid)\s+/i;
const OPENS_WITH_NO = /^(?:not?|stop(?= \w+ing))\s+(?!need|longer)/i;
const RULED_OUT = /\b(?:instead of|rather than)\s+/i;
const IS_BANNED = /\s(?:is|are) (?:forbidden|banned|prohibited|off[- ]limits|not allowed)\b/i;
// An imported note carries its heading, as in "Never: push to main".
const UNDER_HEADING = /\b(never|do not|don't|avoid): /i;
const PASSIVE = /^be \w+/i;
// "Don't forget to deploy" asks for the thing.
const URGES = /^(?:forget|hesitate|fail|refuse|wait|worry|bother|mind|be afraid)\b/i;
const DESCRIBES = /(?<subject>[\w`]+) (?<denial>never|do not|don't) (?<verb>[\w-]+)/i;
const THE_AGENT = /^(?:agents?|assistants?|claude|codex|contributors|developers|pls|always)$/i;
/** As in "when adding packages don't use npm". */
const OPENS_ASIDE = /^(?:when|if|for|in|on|while|with|after|during)\b/i;

/** "Builds do not read .env" and "it never publishes" say what happens, and order nothing. */
function isStatement(clause: string): boolean {
  const { subject = "", denial = "", verb = "" } = DESCRIBES.exec(clause)?.groups ?? {};
  if (/^never$/i.test(denial)) return subject !== "" && /[^su]s$/i.test(verb) && !THE_AGENT.test(subject);
  return (
    /^(?:they|that|which|[a-z]{2,}[^su]s)$/i.test(subject) && !THE_AGENT.test(subject) && !OPENS_ASIDE.test(clause)
  );
}

/** One clause of a claim. `forbidden` is what it rules out, and `rest` the words that are left. */
export interface Clause {
  forbidden: string;
  rest: string;
  /** It only sets one thing against another, as "not dollars" does after "amounts are in cents". */
  isContrast?: boolean;
  /** It says what does not happen, and gives no order. */
  isStatement?: boolean;
}

function readClause(clause: string, isFirst: boolean): Clause {
  const firm = DENIES.exec(clause);
  const denial = firm ?? OPENS_WITH_NO.exec(clause) ?? RULED_OUT.exec(clause);
  if (!denial)
    return IS_BANNED.test(clause)
      ? { forbidden: `use ${clause.split(IS_BANNED)[0]}`, rest: "" }
      : { forbidden: "", rest: clause };
  const before = clause.slice(0, denial.index);
  const after = clause.slice(denial.index + denial[0].length);
  if (URGES.test(after)) return { forbidden: "", rest: clause };
  // "dist/ must not be edited" forbids what "do not edit dist/" does.
  if (PASSIVE.test(after)) return { forbidden: `${after.slice(3)} ${before}`, rest: "" };
  const isContrast = !firm && !(isFirst && denial.index === 0);
  return { forbidden: after, rest: before, isContrast, isStatement: isStatement(clause) };
}

/** A claim's clauses. A list after a prohibition, as in "never edit a, b or c", stays with it. */
export function clausesOf(claim: string): Clause[] {
  const plain = plainText(claim).replace(UNDER_HEADING, "$1 ");
  const joined = plain.replace(/(?<=[`/*]|\.\w{1,5}), (?:or |and )?(?=(?:`|[\w.-]*[/.]\S))/g, " or ");
  return joined.split(CLAUSE_END).map((clause, at) => readClause(clause.trim().replace(/[.!]$/, ""), at === 0));
}

/** A claim without Markdown's emphasis, curly quotes or line ends. A glob keeps its stars. */
export function plainText(claim: string): string {
  return claim
    .replaceAll("’", "'")
    .replace(/\*\*(?=\w)(.+?)(?<=\S)\*\*/g, "$1")
    .replace(/\s+/g, " ");
}

/** What a claim rules out, clause by clause. */
export function forbiddenBy(claim: string): string[] {
  return clausesOf(claim).flatMap(({ forbidden }) => forbidden || []);
}

const PATH_LIKE = /^[\w@.*-]*(?:\/[\w@.*-]*)+$|^[\w*.-]*\.[a-z][\w-]{1,11}$|^(?:Makefile|Dockerfile|LICENSE)$/;

/** The words of a text that could be a path or a glob. One that is none names no file, and so does no harm. */
export function pathsIn(text: string): string[] {
  const folders = [...text.matchAll(/\b(?:the )?`?([\w.-]+)`? (?:folder|directory)\b/g)].map(([, name]) => `${name}/`);
  const words = text.split(/[\s`"'(),;]+/).map((word) => word.replace(/[.:!?]$/, "").replace(/^[.~]\//, ""));
  return [...words.filter((word) => PATH_LIKE.test(word) && /\w/.test(word)), ...folders];
}
