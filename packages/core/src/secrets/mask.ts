import { WaymarkError } from "../errors.ts";
import { escapeRegExp, oneLine } from "../text/escape.ts";
import { secretsInBlocks } from "./blocks.ts";
import { OUTPUT_FORMATS, SURE_FORMATS } from "./context.ts";
import { type FileKind, isTestSource, kindOfFiles } from "./files.ts";
import { KEY_FORMATS, type SecretPattern } from "./patterns.ts";
import { sectionsOf } from "./sections.ts";
import { CONFIGURATION_FORMATS, KEY_LINE, LONE_VALUE, SETTINGS_FORMATS, SOURCE_SETTINGS_FORMATS } from "./settings.ts";

/** `all` is for output and whatever is remembered. `keys` is for source, and finds only unmistakable key formats. */
export type SecretLevel = "all" | "keys";

/**
 * For text that was read from files, their names, which then set the level: source keeps all but key formats, and a
 * `.env` file loses every telling value. Give no names for a diff or for search hits.
 */
export interface SecretFiles {
  files: readonly string[];
}

/** Where a secret lies in a text, as string indices. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}

const COLOUR = /\x1b\[[\d;]*[mK]/g;

/** `data` is what a tool other than a shell returns, in which a random word beside `token` is often a page's cursor. */
export type TextKind = FileKind | "output" | "data";

function patternsFor(kind: TextKind): readonly SecretPattern[] {
  if (kind === "source") return KEY_FORMATS;
  if (kind === "source-settings") return [...KEY_FORMATS, ...SOURCE_SETTINGS_FORMATS];
  const sure = [...KEY_FORMATS, ...SURE_FORMATS];
  if (kind === "mixed") return sure;
  if (kind === "key") return [...sure, KEY_LINE, LONE_VALUE];
  if (kind === "data") return [...sure, ...OUTPUT_FORMATS.filter((format) => format.kind === "password")];
  if (kind === "output") return [...sure, ...OUTPUT_FORMATS];
  return [...sure, ...OUTPUT_FORMATS, ...CONFIGURATION_FORMATS, ...(kind === "settings" ? SETTINGS_FORMATS : [])];
}

const searches = new Map<TextKind, { patterns: readonly SecretPattern[]; anyClue: RegExp }>();

/** Most lines have no clue at all, which one search can tell. */
function patternsWorthTrying(lower: string, kind: TextKind): readonly SecretPattern[] {
  let search = searches.get(kind);
  if (!search) {
    const patterns = patternsFor(kind);
    search = { patterns, anyClue: new RegExp(patterns.flatMap(({ clues }) => clues.map(escapeRegExp)).join("|")) };
    searches.set(kind, search);
  }
  return search.anyClue.test(lower) ? search.patterns : [];
}

function matchPatterns(text: string, textKind: TextKind): Secret[] {
  const found: Secret[] = [];
  const lower = text.toLowerCase();
  for (const { kind, clues, pattern, accept } of patternsWorthTrying(lower, textKind)) {
    if (!clues.some((clue) => lower.includes(clue))) continue;
    for (const match of text.matchAll(pattern)) {
      const { value, single, bare } = match.indices?.groups ?? {};
      const [start, end] = value ?? single ?? bare ?? [match.index, match.index + match[0].length];
      if (!accept || accept(text.slice(start, end), match.groups?.name, match[0])) found.push({ kind, start, end });
    }
  }
  const inConfiguration = textKind === "configuration" || textKind === "settings";
  const inBlocks = textKind === "source" ? [] : secretsInBlocks(text, inConfiguration);
  return [...found, ...inBlocks.map(([start, end]) => ({ kind: "secret", start, end }))];
}

/** The secrets of the text as a whole, and of each part of it that names its own file. */
function matchAll(text: string, kind: TextKind): Secret[] {
  const sections = kind === "source" ? [] : sectionsOf(text);
  const inSections = sections.flatMap((section) =>
    matchPatterns(text.slice(section.start, section.end), section.kind).map((secret) => ({
      ...secret,
      start: section.start + secret.start,
      end: section.start + secret.end,
    })),
  );
  return [...matchPatterns(text, kind), ...inSections];
}

/** Finds secrets in the text as a screen shows it, since `grep --color` puts a code in the middle of a key. */
function matchThroughColours(text: string, textKind: TextKind): Secret[] {
  const codes = [...text.matchAll(COLOUR)];
  const found = matchAll(text.replace(COLOUR, ""), textKind).sort((a, b) => a.start - b.start);
  let next = 0;
  let shift = 0;
  return found.map(({ kind, start, end }) => {
    for (let code = codes[next]; code && code.index - shift <= start; code = codes[++next]) shift += code[0].length;
    let last = end + shift;
    for (let at = next, code = codes[at]; code && code.index < last; code = codes[++at]) last += code[0].length;
    return { kind, start: start + shift, end: last };
  });
}

/** The secrets in a text of one kind, in any order. */
export function secretsOfKind(text: string, kind: TextKind): Secret[] {
  return (text.includes("\x1b[") ? matchThroughColours : matchAll)(text, kind);
}

/** The secrets in a text, in order and not overlapping. */
export function findSecrets(text: string, level: SecretLevel | SecretFiles = "all"): Secret[] {
  const kind = typeof level === "object" ? kindOfFiles(level.files) : level === "keys" ? "source" : "output";
  // Tests of signing in are full of made-up JWTs. A service's key is as real there as anywhere.
  const isTest = kind === "source" && typeof level === "object" && level.files.every(isTestSource);
  return inOrder(secretsOfKind(text, kind).filter((secret) => !isTest || secret.kind !== "jwt"));
}

/** Sorts secrets, and joins those that overlap. */
export function inOrder(found: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** The text with each secret replaced by `[masked KIND]`. Line numbers do not change. */
export function maskSecrets(text: string, level: SecretLevel | SecretFiles = "all"): string {
  return withMasks(text, findSecrets(text, level));
}

/** Whether a text holds one of our masks. */
export const holdsMask = (text: string): boolean => /\[masked [a-z-]{3,20}\]/.test(text);

/** The text with these secrets, which are in order, replaced. */
export function withMasks(text: string, secrets: readonly Secret[]): string {
  let masked = "";
  let at = 0;
  for (const { kind, start, end } of secrets) {
    masked += text.slice(at, start) + text.slice(start, end).replace(/[^\r\n]+/g, `[masked ${kind}]`);
    at = end;
  }
  return at === 0 ? text : masked + text.slice(at);
}

/** Throws `refused` if the text holds a secret, and says where. `what` names the text, as in "The claim". */
export function refuseSecrets(text: string, what: string): void {
  const [secret] = findSecrets(text);
  if (!secret) return;
  const lines = text.slice(0, secret.start).split("\n");
  const before = oneLine(lines.at(-1) ?? "").slice(-30);
  const place = `${before ? `after "${before}"` : "at the start"} on line ${lines.length}`;
  throw new WaymarkError(
    "refused",
    `${what} holds what looks like a secret (${secret.kind}) ${place}, so it was not saved.`,
    {
      hint: "Leave the value out, and say where it is kept instead.",
    },
  );
}
