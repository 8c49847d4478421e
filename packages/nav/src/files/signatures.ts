import { findSecrets, kindOfFile, type Secret } from "@x/core/internal";
import type { Entry } from "../item.ts";
import { lineFinder } from "../parse/lines.ts";

/** Enough of a secret to know it by, in a signature that may have been cut short. */
const START_CHARS = 4;

/** Entries whose signatures stop where a secret of their file begins. The parser has already masked keys in source. */
export function withMaskedSignatures(
  source: { file: string; text: string; secrets?: readonly Secret[] },
  entries: Entry[],
): Entry[] {
  const { file, text } = source;
  const secrets = kindOfFile(file) === "source" ? [] : (source.secrets ?? findSecrets(text, { files: [file] }));
  if (secrets.length === 0) return entries;
  const lineAt = lineFinder(text);
  const placed = secrets.map(({ kind, start, end }) => ({
    kind,
    line: lineAt(start),
    begins: text.slice(start, Math.min(end, start + START_CHARS)),
  }));
  return entries.map((entry) => {
    const { signature, name, startLine, endLine } = entry;
    // The value comes after the name, which may be spelled like the secret's start.
    const from = signature.startsWith(name) && /^\s*[:=]/.test(signature.slice(name.length)) ? name.length : 0;
    const own = placed.filter(({ line }) => line >= startLine && line <= endLine);
    const found = own.map(({ kind, begins }) => ({ kind, at: signature.indexOf(begins, from) }));
    const [first] = found.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at);
    if (!first) return entry;
    const masked = `${signature.slice(0, first.at).replace(/["']$/, "")}[masked ${first.kind}]`;
    return { ...entry, signature: masked };
  });
}
