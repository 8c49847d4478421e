import {
  byteLength,
  clip,
  DAY_MS,
  maskSecrets,
  oneLine,
  refuseSecrets,
  stripControls,
  WaymarkError,
} from "@x/core/internal";
import {
  type Enforcement,
  EXCEPT_NEW_FILES,
  fromParts,
  isSameEnforcement,
  partsOf,
  splitExceptions,
} from "../enforce/enforcement.ts";
import { COMMAND_KINDS } from "../enforce/kinds.ts";
import { readEnforcement } from "../english/enforcement.ts";
import type { Channel, Content, Evidence, FoundDecision, Kind, Scope, When } from "./record.ts";
import { CONTENT_FIELDS, contentFault } from "./shape.ts";

const MAX_CLAIM_BYTES = 4096;
const MAX_EXCERPT_BYTES = 2048;
export const MAX_LIST = 32;

const REVIEW_DAYS: Partial<Record<Kind, number>> = { project_state: 30, limitation: 90, knowledge: 180 };
const CONFIDENCE: Partial<Record<Channel, number>> = { person: 0.9, user: 0.9, shared: 0.8, consolidation: 0.6 };
const RULE = /^(?:(?:please|and|also),? )*(?:always|never|do not|don['’]t|avoid|use|make sure|from now on)\b/i;

/** When a record of this kind that is confirmed `now` is due for review. */
export function nextReview(kind: Kind, now: Date): string {
  return new Date(now.getTime() + (REVIEW_DAYS[kind] ?? 365) * DAY_MS).toISOString();
}

/** Text that is fit to store. Throws if it is empty, too long or holds a secret. */
export function cleanText(text: string, what: string, maxBytes = MAX_CLAIM_BYTES): string {
  const clean = stripControls(text).trim();
  if (!clean) throw new WaymarkError("usage", `${what} is empty.`);
  if (byteLength(clean) > maxBytes) {
    throw new WaymarkError("limit", `${what} is ${byteLength(clean)} bytes long, and the limit is ${maxBytes}.`, {
      hint: "Shorten it, or split it into parts that each stand on their own.",
    });
  }
  refuseSecrets(clean, what);
  return clean;
}

/** One line of a source's words, with secrets masked: they are not the caller's to rephrase. */
export function cleanRemark(text: string): string {
  return clip(oneLine(maskSecrets(stripControls(text))), 400);
}

function cleanList(items: readonly string[], what: string, maxBytes: number): string[] {
  return [...new Set(items.map((item) => cleanText(oneLine(item), what, maxBytes)))];
}

function cleanScope({ level, branch, paths = [] }: Scope): Scope {
  const globs = cleanList(paths, "A path", 256).map((path) => path.replace(/^(!?)\.?\//, "$1"));
  if (globs.length > MAX_LIST) throw new WaymarkError("limit", `A scope takes at most ${MAX_LIST} paths.`);
  return { level, ...(level === "branch" && { branch }), ...(globs.length > 0 && { paths: globs }) };
}

function cleanWhen({ words = [], commands = [] }: When): When {
  if (words.length > MAX_LIST || commands.length > MAX_LIST) {
    throw new WaymarkError("limit", `A record applies to at most ${MAX_LIST} words and ${MAX_LIST} commands.`);
  }
  return {
    ...(words.length > 0 && { words: cleanList(words, "A word that it applies to", 120) }),
    ...(commands.length > 0 && { commands: cleanList(commands, "A command that it applies to", 256) }),
  };
}

function cleanEnforcement(given: Enforcement): Enforcement {
  const { ask, ...lists } = partsOf(given);
  const { named, exceptions } = splitExceptions(lists.forbidCommands ?? []);
  if (exceptions.length > 0 && named.length === 0) {
    throw new WaymarkError("usage", "An exception needs a forbidden command beside it.");
  }
  const cleaned = Object.entries(lists).map(([name, items = []]) => {
    if (items.length > MAX_LIST) throw new WaymarkError("limit", `A rule's lists hold at most ${MAX_LIST} items each.`);
    const unknown = items
      .filter((item: string) => name !== "forbidWrites" || item !== EXCEPT_NEW_FILES)
      .join(" ")
      .match(/(?<=\bany:)\S*/g)
      ?.find((kind) => !COMMAND_KINDS.includes(kind));
    if (unknown !== undefined) {
      throw new WaymarkError("usage", `any:${unknown} is no kind of command. There are: ${COMMAND_KINDS.join(", ")}.`);
    }
    const isFiles = ["forbidWrites", "forbidDeletes", "forbidReads", "edits"].includes(name);
    const texts = cleanList(items, "What a rule enforces", 256);
    return [name, isFiles ? texts.map((path) => path.replace(/^\.?\//, "")) : texts];
  });
  return fromParts({ ...Object.fromEntries(cleaned), ask });
}

/** Whether someone said what a record enforces, beyond what its words plainly give. */
export function statesEnforcement(content: Content): boolean {
  return !isSameEnforcement(content.enforces, readEnforcement(content));
}

/** A record after a revision. What it enforces follows its new words, unless someone has stated that. */
export function withChanges<T extends Content>(record: T, changes: Partial<Content>): T {
  const next = { ...record, ...changes };
  const isReworded = changes.claim !== undefined || changes.scope !== undefined || changes.when !== undefined;
  if (changes.enforces || !isReworded || statesEnforcement(record)) return next;
  return { ...next, enforces: readEnforcement(next) };
}

/** `held` with what `offered` adds, or `undefined` if that is nothing. */
export function widenWhen(held: When | undefined, offered: When | undefined): When | undefined {
  const union = (name: keyof When): string[] =>
    [...new Set([...(held?.[name] ?? []), ...(offered?.[name] ?? [])])].slice(0, MAX_LIST);
  const wider = cleanWhen({ words: union("words"), commands: union("commands") });
  return JSON.stringify(wider) === JSON.stringify(cleanWhen(held ?? {})) ? undefined : wider;
}

function cleanDecision({ question, alternatives, reason, maker }: FoundDecision): FoundDecision {
  const others = alternatives.slice(0, 8).map(cleanRemark).filter(Boolean);
  return { question: cleanRemark(question), alternatives: others, reason: reason && cleanRemark(reason), maker };
}

function cleanEvidence({ kind, excerpt, ref, command, status, lines, at }: Evidence): Evidence {
  const details = Object.entries({ ref, command, status, lines, at }).flatMap(([name, text]) =>
    text ? [[name, cleanRemark(text)]] : [],
  );
  const pinned = clip(maskSecrets(stripControls(excerpt)).trim(), MAX_EXCERPT_BYTES);
  return { kind, excerpt: pinned, ...Object.fromEntries(details) };
}

/** The content fields that `given` sets, checked and tidied. A branch scope with no name takes `branch`. */
export function cleanChanges(given: Partial<Content>, branch: string | undefined): Partial<Content> {
  const changes: Partial<Content> = Object.fromEntries(
    CONTENT_FIELDS.flatMap((name) => (given[name] === undefined ? [] : [[name, given[name]]])),
  );
  if (changes.scope?.level === "branch" && !changes.scope.branch) {
    if (!branch) throw new WaymarkError("usage", "A branch scope needs a branch, and none is checked out.");
    changes.scope = { ...changes.scope, branch };
  }
  const fault = contentFault(changes, true);
  if (fault) throw new WaymarkError("usage", `A record's ${fault}.`);
  for (const [name, value] of Object.entries(changes)) {
    if (Array.isArray(value) && value.length > MAX_LIST) {
      throw new WaymarkError("limit", `A record's ${name} can hold at most ${MAX_LIST} items.`);
    }
  }
  const { claim, ruleType, tags, topic, scope, evidence, anchors, exceptions, when, enforces, decision, reviewAt } =
    changes;
  for (const anchor of anchors ?? []) refuseSecrets(anchor.target, "An anchor");
  return {
    ...changes,
    ...(claim !== undefined && { claim: cleanText(claim, "The claim") }),
    ...(ruleType !== undefined && { ruleType: cleanText(oneLine(ruleType), "The rule type", 120) }),
    ...(topic !== undefined && { topic: cleanText(oneLine(topic), "The topic", 120).normalize("NFC").toLowerCase() }),
    ...(tags && { tags: cleanList(tags, "A tag", 120) }),
    ...(scope && { scope: cleanScope(scope) }),
    ...(evidence && { evidence: evidence.map(cleanEvidence) }),
    ...(anchors && { anchors: anchors.map(({ kind, target, fingerprint }) => ({ kind, target, fingerprint })) }),
    ...(exceptions && { exceptions: cleanList(exceptions, "An exception", 512) }),
    ...(when && { when: cleanWhen(when) }),
    ...(enforces && { enforces: cleanEnforcement(enforces) }),
    ...(decision && { decision: cleanDecision(decision) }),
    ...(reviewAt && { reviewAt: new Date(reviewAt).toISOString() }),
  };
}

/** Whole content from checked fields, with a default for each that is missing. */
export function withDefaults(fields: Partial<Content>, channel: Channel, now: Date): Content {
  const { claim } = fields;
  if (claim === undefined) throw new WaymarkError("usage", "The claim is missing.");
  const kind = fields.kind ?? (RULE.test(claim) ? "instruction" : /\bprefer/i.test(claim) ? "preference" : "knowledge");
  return {
    claim,
    kind,
    tags: [],
    topic: "general",
    scope: { level: "project" },
    confidence: CONFIDENCE[channel] ?? 0.7,
    evidence: [],
    anchors: [],
    exceptions: [],
    enforces: readEnforcement({ scope: { level: "project" }, ...fields, claim }),
    reviewAt: nextReview(kind, now),
    ...fields,
  };
}

/** The evidence in `offered` that `held` lacks. */
export function newEvidence(held: readonly Evidence[], offered: readonly Evidence[]): Evidence[] {
  const same = (a: Evidence, b: Evidence): boolean =>
    a.excerpt === b.excerpt && a.ref === b.ref && (a.kind !== "quote" || !a.lines || !b.lines || a.lines === b.lines);
  return offered.filter((item, at) => ![...held, ...offered.slice(0, at)].some((other) => same(item, other)));
}

/** What two wordings of one claim share when only case, spacing, emphasis or the closing stop differ. */
export function claimKey(claim: string): string {
  const plain = claim
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/`|\*\*/g, "");
  return plain
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .replace(/[.!。]{1,3}$/, "");
}

const CODE_WORD = /(?<![\w-])--?[a-z][\w-]*|(?<![\w$./-])(?=[\w$./-]*(?:\w[_/]\w|\w\.[a-z]{2}))[\w$./-]*\w/gi;
const CAMEL_CASE = /\b[a-z]+[A-Z]\w*/g;

/** The flags, paths and identifiers of a claim, in which case matters. */
export function codeWordsOf(claim: string): string[] {
  return [...(claim.match(CODE_WORD) ?? []), ...(claim.match(CAMEL_CASE) ?? [])];
}

/** Whether two claims are one: `claimKey` takes `-d` for `-D`, and this does not. */
export function isSameClaim(a: string, b: string): boolean {
  return claimKey(a) === claimKey(b) && codeWordsOf(a).join(" ") === codeWordsOf(b).join(" ");
}
