import { readFileSync, type Stats, statSync } from "node:fs";
import {
  decodeText,
  errorCode,
  findSecrets,
  formatBytes,
  hashOf,
  looksBinary,
  type Secret,
  WaymarkError,
  withMasks,
} from "@x/core/internal";
import { isFileFault } from "../faults.ts";
import { advise } from "../hints.ts";
import type { Item, Structure } from "../item.ts";
import type { SyntaxReader } from "../parse/reader.ts";
import { type FromRipgrep, fromRipgrepIn } from "./bare-returns.ts";
import type { DiskCache } from "./cache.ts";
import { type Format, type FormatOf, isCode } from "./formats.ts";
import type { Paths } from "./paths.ts";
import { withMaskedSignatures } from "./signatures.ts";
import { hasStamp, type Stamp, stampOf } from "./stamps.ts";

const MAX_READ = 32 << 20;
const MAX_PARSE = 4 << 20;
const MAX_HELD = 32 << 20;

/** A text file as it is now. */
export interface Source {
  file: string;
  text: string;
  format: Format | undefined;
  fromRipgrep: FromRipgrep;
  readonly lines: string[];
  /** Where its secrets lie. Every answer about the file masks these. */
  readonly secrets: readonly Secret[];
  /** The lines with keys masked, for showing. Masking the whole text catches a key that spans lines. */
  readonly shownLines: string[];
}

/** A source's structure, with its entries as items. */
export interface Parsed extends Structure {
  items: Item[];
}

/** Reads and parses files, and remembers the result for as long as a file stays the same. */
export interface Sources {
  /** Throws a `WaymarkError` for a file that is missing, binary or too large. */
  read(file: string): Source;
  /** Throws a `WaymarkError` for a file that is minified, too large or of an unknown type. */
  parse(source: Source, options?: { fingerprints?: boolean; store?: boolean }): Promise<Parsed>;
}

/** Throws unless `path` is a regular file of a size that can be read. */
export function statFile(path: string, file: string): Stats {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (cause) {
    if (errorCode(cause) === "ELOOP") throw new WaymarkError("invalid", `${file} is a loop of links.`, { cause });
    if (errorCode(cause) === "EACCES") throw new WaymarkError("refused", `${file} may not be read.`, { cause });
    throw new WaymarkError("not-found", `There is no file ${file}.`, {
      cause,
      ...advise({ kind: "nav.find-file" }),
    });
  }
  if (!stats.isFile())
    throw new WaymarkError("invalid", `${file} is ${stats.isDirectory() ? "a folder" : "not a regular file"}.`);
  if (stats.size > MAX_READ) {
    throw new WaymarkError(
      "limit",
      `${file} is too large to read: ${formatBytes(stats.size)}.`,
      advise({ kind: "nav.use-search" }),
    );
  }
  return stats;
}

function readBytes(path: string, file: string): Buffer {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    throw new WaymarkError("refused", `${file} could not be read (${errorCode(cause)}).`, { cause });
  }
  if (looksBinary(bytes)) throw new WaymarkError("invalid", `${file} is a binary file.`);
  return bytes;
}

/** A file's text. Throws a `WaymarkError` if it is binary or cannot be read. */
export const readText = (path: string, file: string): string => decodeText(readBytes(path, file));

/** Whether code is packed into a few long lines. */
export function isMinified(text: string, format: Format): boolean {
  if (!isCode(format) || "embedded" in format) return false;
  const lines = text.split("\n");
  // A line that is one long string is data.
  const packed = (line: string): boolean =>
    line.length > 2000 && line.replace(/^[^"]*"[^"]*"[^"]{0,9}$/, "").split(/[;{]/, 51).length > 50;
  return text.length / lines.length > 300 && lines.some(packed);
}

function parsableFormat({ file, text, format }: Source): Format {
  const advice = advise({ kind: "nav.use-search", lines: `${file}:1-80` });
  if (!format) throw new WaymarkError("unavailable", `${file} is of an unsupported file type.`, advice);
  if (text.length > MAX_PARSE) {
    throw new WaymarkError("limit", `${file} is too large to parse: ${formatBytes(text.length)}.`, advice);
  }
  if (isMinified(text, format)) {
    throw new WaymarkError(
      "limit",
      `${file} is minified, so it has no useful outline.`,
      advise({ kind: "nav.use-search" }),
    );
  }
  return format;
}

/** Makes `Sources`. */
export function createSources(paths: Paths, formatOf: FormatOf, syntax: SyntaxReader, disk: DiskCache): Sources {
  const held = new Map<string, { stamp: Stamp | undefined; source: Source }>();
  const parsed = new WeakMap<Source, Parsed>();
  let heldSize = 0;

  function hold(stamp: Stamp | undefined, source: Source): Source {
    heldSize += source.text.length - (held.get(source.file)?.source.text.length ?? 0);
    held.delete(source.file);
    held.set(source.file, { stamp, source });
    for (const [file, oldest] of held) {
      if (heldSize <= MAX_HELD) break;
      heldSize -= oldest.source.text.length;
      held.delete(file);
    }
    return source;
  }

  async function structureOf(source: Source, fingerprints: boolean, store: boolean): Promise<Structure> {
    const { file, text } = source;
    const format = parsableFormat(source);
    // Configuration holds secrets more often than code, and is quick to read again, so it is not stored.
    if (!isCode(format)) return (await format.load()).read(text, fingerprints);
    const hash = hashOf(text, 32);
    const stored = disk.read<{ hash: string; structure: Structure }>(file);
    if (stored?.hash === hash && (stored.structure.fingerprints || !fingerprints)) return stored.structure;
    const structure = await syntax.read({ language: "query" in format ? format : format.name, text, fingerprints });
    if (store) disk.write(file, { hash, structure });
    return structure;
  }

  return {
    read(file): Source {
      const path = paths.place(file);
      const stats = statFile(path, file);
      const stamp = stampOf(stats);
      const known = held.get(file);
      if (known && hasStamp(stats, known.stamp)) return hold(stamp, known.source);
      const bytes = readBytes(path, file);
      const text = decodeText(bytes);
      const fromRipgrep = fromRipgrepIn(bytes);
      if (known?.source.text === text) return hold(stamp, Object.assign(known.source, { fromRipgrep }));
      let lines: string[] | undefined;
      let shownLines: string[] | undefined;
      let secrets: Secret[] | undefined;
      return hold(stamp, {
        file,
        text,
        format: formatOf(file, text),
        fromRipgrep,
        get lines(): string[] {
          lines ??= text.replace(/\n$/, "").split("\n");
          return lines;
        },
        get secrets(): Secret[] {
          secrets ??= findSecrets(text, { files: [path] });
          return secrets;
        },
        get shownLines(): string[] {
          shownLines ??= withMasks(text, this.secrets).replace(/\n$/, "").split("\n");
          return shownLines;
        },
      });
    },
    async parse(source, { fingerprints = false, store = true } = {}): Promise<Parsed> {
      const known = parsed.get(source);
      if (known && (known.fingerprints || !fingerprints)) return known;
      const structure = await structureOf(source, fingerprints, store).catch((cause: Error) => {
        if (cause instanceof RangeError) throw new WaymarkError("limit", `${source.file}: it is nested too deeply.`);
        if (errorCode(cause) !== "limit" || cause.message.startsWith(source.file)) throw cause;
        throw new WaymarkError("limit", `${source.file}: ${cause.message}.`, { cause });
      });
      const result = {
        ...structure,
        items: withMaskedSignatures(source, structure.entries).map((entry) => ({ file: source.file, ...entry })),
      };
      parsed.set(source, result);
      return result;
    },
  };
}

/** A file's source and structure, or `undefined` if it cannot be read or parsed. */
export async function tryParse(
  sources: Sources,
  file: string,
  options?: Parameters<Sources["parse"]>[1],
): Promise<(Parsed & { source: Source }) | undefined> {
  try {
    const source = sources.read(file);
    return { ...(await sources.parse(source, options)), source };
  } catch (error) {
    if (isFileFault(error)) return undefined;
    throw error;
  }
}
