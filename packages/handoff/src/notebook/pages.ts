import { byteLength, clip, formatBytes, oneLine, refuseSecrets, WaymarkError } from "@x/core";
import type { Page } from "./entries.ts";

/** A page as the index shows it. */
export interface PageSummary {
  name: string;
  bytes: number;
  at: string;
  preview: string;
}

const PAGE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,63}$/u;

/** The name that a page is stored under. Case does not tell pages apart. */
export function pageName(given: string): string {
  const name = given.normalize("NFC").toLowerCase();
  if (PAGE_NAME.test(name) && !name.includes("..")) return name;
  throw new WaymarkError("usage", `${JSON.stringify(clip(given, 80))} is not a page name.`, {
    hint: 'Use up to 64 letters, digits, "-", "_" or ".", starting with a letter or digit, such as auth-findings.',
  });
}

export function checkPageText(name: string, text: string, maxBytes: number): void {
  if (!text.trim()) {
    throw new WaymarkError("invalid", `There is no text for page "${name}", so nothing was saved.`, {
      hint: "Give the page some text, or discard it.",
    });
  }
  const bytes = byteLength(text);
  if (bytes > maxBytes) {
    const cause = `Page "${name}" would be ${bytes} bytes, over the limit of ${formatBytes(maxBytes)}.`;
    throw new WaymarkError("limit", `${cause} Nothing was saved.`, {
      hint: "Keep the conclusions and cite capture ids for the rest, or split it into pages.",
    });
  }
  if (text.includes("\0")) throw new WaymarkError("invalid", `Page "${name}" is binary data, and a page holds text.`);
  refuseSecrets(text, `Page "${name}"`);
}

export function summarisePage({ name, text, at }: Page): PageSummary {
  return { name, bytes: byteLength(text), at, preview: clip(oneLine(text.slice(0, 600)).replace(/^#+ /, ""), 100) };
}

/** Says which pages there are, for an error about one that is not. */
export function listPages(names: readonly string[]): string {
  return names.length > 0 ? `The notebook has: ${clip(names.join(", "), 600)}.` : "The notebook is empty.";
}
