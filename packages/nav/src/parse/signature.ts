import { clip, maskSecrets, stripControls } from "@x/core";

/** Joins lines, and folds the padding that aligns code. From the first quote or slash on, a space may be a literal's. */
function onOneLine(text: string): string {
  const joined = text
    .split(/[\n\r\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
  return stripControls(joined.replace(/^[^"'`/%[]+/, (code) => code.replace(/\s+/g, " ")));
}

/** A signature on one line, within `maxBytes`. Keys are masked before the cut, which could hide one from the mask. */
export function toSignature(text: string, maxBytes: number): string {
  const head = text.slice(0, 2000);
  return clip(onOneLine(/[\w+/=-]{20}/.test(head) ? maskSecrets(head, "keys") : head), maxBytes);
}
