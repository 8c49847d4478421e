// The one place that decides how a text is masked for a model, by where the text came from.
import { resolve } from "node:path";
import { kindOfFile, kindOfFiles } from "./files.ts";
import { lineOf } from "./fixtures.ts";
import { findSecrets, inOrder, maskSecrets, type Secret, secretsOfKind, type TextKind, withMasks } from "./mask.ts";
import { environmentFilesIn, secretValuesIn, smallText } from "./on-disk.ts";
import { sectionsOf } from "./sections.ts";
import { isOdd, looksRandom } from "./values.ts";

/** Where a text came from. */
export interface TextOrigin {
  /** It is the text of `files`, a program's `output`, or `data` from another kind of tool. */
  from: "files" | "output" | "data";
  /** The names of the files that were read for it. None, for `files`, means a diff or search hits. */
  files?: readonly string[];
  /** Those of them that are on this machine, as absolute paths. */
  paths?: readonly string[];
  /** Folders in which the program ran, whose `.env` files it may have loaded. */
  folders?: readonly string[];
  /** Values that are already known to be secret. */
  values?: readonly string[];
}

/** Masks any part of one text. It reads the files behind the text once, when first used. */
export interface Masker {
  mask(text: string): string;
  /** In order, and not overlapping. */
  find(text: string): Secret[];
  /** Masks only the values that are known to be secret, in text that has been made from the masked text. */
  maskValues(text: string): string;
}

/** A value that would not turn up by chance, so that it can be masked anywhere. */
export const isDistinctive = (value: string): boolean => looksRandom(value) || (value.length >= 10 && isOdd(value));

const MAX_NAMED_FILES = 100;
/** It need not have a digit, but no word is padded, or changes case so often. */
const SHORT_BASE64 = /^[A-Za-z]{6,}={1,2}$|^(?:[a-z]{0,3}[A-Z]{1,3}){3,6}[a-z]{0,3}$/;
const WORD = /[\p{L}\p{N}_]/u;

function occurrencesOf(value: string, text: string): Secret[] {
  const found: Secret[] = [];
  const isWholeWord = (start: number, end: number): boolean => !WORD.test(`${text[start - 1] ?? ""}${text[end] ?? ""}`);
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    const end = start + value.length;
    if (value.length >= 10 || isWholeWord(start, end)) found.push({ kind: "secret", start, end });
  }
  return found;
}

/** A password such as `postgres` is also a host's and a user's name, so it counts only where it is all of a line. */
function isAloneOnLine({ start, end }: Secret, text: string): boolean {
  return (
    /(?:^|\n)[ \t"']*$/.test(text.slice(Math.max(0, start - 8), start)) &&
    /^[ \t"',]*(?:\r?\n|$)/.test(text.slice(end, end + 8))
  );
}

/** A line's number, a hit's file, a diff's sign or a test runner's pointer may stand before a line of source. */
const MAX_MARGIN = 300;

/** Makes the masker for text of one origin. Source stays as it is written, but for unmistakable keys. */
export function createMasker({ from, files = [], paths = [], folders = [], values = [] }: TextOrigin): Masker {
  const ofFiles = kindOfFiles(files);
  const isSource = from === "files" && ofFiles === "source";
  const kinds: TextKind[] = from === "files" ? [ofFiles] : [from, ...(files.length > 0 ? [ofFiles] : [])];
  const sources = paths.filter((path) => kindOfFile(path).startsWith("source"));
  const valuesByFile = new Map<string, string[]>();
  let known: string[] | undefined;
  let sourceLines: Set<string> | undefined;

  function knownValues(): string[] {
    if (isSource) return [];
    known ??= [
      ...new Set([
        ...values,
        ...secretValuesIn(paths),
        ...secretValuesIn([...new Set(folders)].flatMap(environmentFilesIn)).filter(isDistinctive),
      ]),
    ].filter((value) => value.length >= 4);
    return known;
  }

  function isLineOfSource(text: string, secret: Secret): boolean {
    // A line that is masked in its own file is not among them.
    sourceLines ??= new Set(
      sources.flatMap((path) =>
        maskSecrets(smallText(path), { files: [path] })
          .split("\n")
          .map((line) => line.trim()),
      ),
    );
    const { line, at } = lineOf(text, secret);
    const widest = Math.min(MAX_MARGIN, secret.start - at);
    const rest = text.slice(at, secret.end).split("\n").slice(1);
    for (let margin = 0; margin <= widest; margin += 1)
      if (sourceLines.has(line.slice(margin))) return rest.every((each) => sourceLines?.has(each.trim()));
    return false;
  }

  /** A hit or a hunk may lack the lines that make its value a secret, so the file that it names is read too. */
  function valuesOfFilesNamedIn(text: string): string[] {
    if (isSource || folders.length === 0) return [];
    const named = [...new Set(sectionsOf(text).map(({ file }) => file))].slice(0, MAX_NAMED_FILES);
    const places = named.flatMap((file) => folders.map((folder) => resolve(folder, file)));
    return places.flatMap((path) => {
      const found = valuesByFile.get(path) ?? secretValuesIn([path]).filter((value) => value.length >= 8);
      valuesByFile.set(path, found);
      return found;
    });
  }

  function byValue(text: string): Secret[] {
    return [...new Set([...knownValues(), ...valuesOfFilesNamedIn(text)])].flatMap((value) => {
      const found = occurrencesOf(value, text);
      if (found.length === 0 || isOdd(value) || looksRandom(value) || SHORT_BASE64.test(value)) return found;
      return found.filter((each) => isAloneOnLine(each, text));
    });
  }

  function exceptInSource(text: string, found: Secret[]): Secret[] {
    if (isSource || sources.length === 0 || found.length === 0) return inOrder(found);
    return inOrder(found.filter((secret) => !isLineOfSource(text, secret)));
  }

  const find = (text: string): Secret[] =>
    isSource
      ? findSecrets(text, { files })
      : exceptInSource(text, [...kinds.flatMap((kind) => secretsOfKind(text, kind)), ...byValue(text)]);
  return {
    find,
    mask: (text) => withMasks(text, find(text)),
    maskValues: (text) => withMasks(text, exceptInSource(text, byValue(text))),
  };
}
