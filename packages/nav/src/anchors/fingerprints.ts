import { readFileSync } from "node:fs";
import { errorCode, hashOf } from "@x/core/internal";
import type { Repository } from "../files/repository.ts";
import { type Parsed, type Source, statFile, tryParse } from "../files/sources.ts";
import { isExtension } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";

/** What `surroundingsOf` gives. `print` is empty if the item stands alone. */
export interface Surroundings {
  print: string;
  mayBeCut: boolean;
}

/** The fingerprint of the item at exactly `path`, taking overloads together, or `undefined` if there is none. */
export function itemFingerprint({ items, fingerprints }: Parsed, path: string): string | undefined {
  const all = items.flatMap((item, index) =>
    item.path === path ? [{ item, print: fingerprints?.entries[index] }] : [],
  );
  const own = all.filter(({ item }) => !isExtension(item));
  return all.length > 0 ? digest((own.length > 0 ? own : all).map(({ print }) => print).join()) : undefined;
}

/**
 * The fingerprint of what an item may depend on outside its range: what its YAML aliases stand for, or the rest of the
 * file if a syntax error at its end may have cut it short.
 */
export function surroundingsOf(
  { items, fingerprints, errorLine }: Parsed,
  { lines }: Source,
  path: string,
): Surroundings {
  const own = items.flatMap((item, index) => (item.path === path ? [{ item, index }] : []));
  const cut = own.find(({ item }) => errorLine === item.endLine || errorLine === item.endLine + 1)?.item;
  const rest = cut ? lines.slice(cut.endLine).join("").replace(/\s/g, "") : "";
  const text = rest + own.map(({ index }) => fingerprints?.borrowed?.[index] ?? "").join("");
  return { print: text && digest(text), mayBeCut: rest !== "" };
}

/** A file's fingerprint: by syntax if it can be parsed, else by its text without trailing space, else by its bytes. */
export async function fileFingerprint({ sources, paths }: Repository, file: string): Promise<string> {
  const parsed = await tryParse(sources, file, { fingerprints: true });
  // What a document's reader skips at an error would otherwise go unnoticed.
  const skipped = parsed?.errorLine && parsed.source.format && "load" in parsed.source.format;
  // Of these formats only a part is parsed.
  const format = parsed?.source.format;
  const isPartial = format && ("embedded" in format || "scanner" in format);
  if (parsed?.fingerprints && !skipped && !isPartial) return parsed.fingerprints.whole;
  try {
    return digest(
      sources
        .read(file)
        .lines.map((line) => line.trimEnd())
        .join("\n")
        .trimEnd(),
    );
  } catch (error) {
    if (errorCode(error) !== "invalid") throw error;
    const path = paths.place(file);
    statFile(path, file);
    return hashOf(readFileSync(path), 20);
  }
}
