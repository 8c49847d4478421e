import { availableParallelism } from "node:os";
import { isFileFault } from "../faults.ts";
import { isCode } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { withMaskedSignatures } from "../files/signatures.ts";
import { isMinified, readText } from "../files/sources.ts";
import { createSyntaxReader, type SyntaxReader } from "../parse/reader.ts";
import { type FileRecord, makeRecord } from "./record.ts";

const MAX_CODE_BYTES = 1 << 20;
const MAX_TEXT_BYTES = 256 << 10;
/** Below this many files, starting more parsers costs more than it saves. */
const MANY_FILES = 150;
const MAX_PARSERS = 2;

/** Reads and parses one file for the index. */
export async function readRecord(
  { paths, formatOf }: Repository,
  syntax: SyntaxReader,
  file: string,
  size: number,
): Promise<FileRecord> {
  const format = formatOf(file);
  if (size > (isCode(format) ? MAX_CODE_BYTES : MAX_TEXT_BYTES)) return makeRecord(undefined);
  try {
    const text = readText(`${paths.root}/${file}`, file);
    if (!isCode(format)) return makeRecord(text);
    if (isMinified(text, format)) return makeRecord(undefined);
    const language = "query" in format ? format : format.name;
    const structure = await syntax.read({ language, text, fingerprints: false });
    return makeRecord(text, { ...structure, entries: withMaskedSignatures({ file, text }, structure.entries) });
  } catch (error) {
    if (isFileFault(error)) return makeRecord(undefined);
    throw error;
  }
}

/** Child processes that share the parsing of `count` files, or none if that would not pay or they cannot run. */
export async function startParsers({ assets }: Repository, count: number): Promise<SyntaxReader[]> {
  if (count < MANY_FILES || availableParallelism() < 2 || process.versions.bun) return [];
  const parsers = Array.from({ length: MAX_PARSERS }, () => createSyntaxReader("child", assets));
  try {
    await Promise.all(parsers.map((parser) => parser.read({ language: "css", text: "", fingerprints: false })));
    return parsers;
  } catch {
    await Promise.all(parsers.map((parser) => parser.close()));
    return [];
  }
}
