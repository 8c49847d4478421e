import { byteLength, clip, formatBytes, oneLine, refuseSecrets, WaymarkError } from "@x/core/internal";
import type { Page } from "./entries.ts";

/** A page as the index shows it. */
export interface PageSummary {
  name: string;
  bytes: number;
  at: string;
  preview: string;
  /** See `Page`. */
  beside?: string;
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

/** A name for text that must make way for another page called `name`. */
export function nameBeside(name: string, taken: ReadonlySet<string>): string {
  for (let count = 1; ; count++) {
    const candidate = `${name.slice(0, 56)}-old${count === 1 ? "" : count}`;
    if (!taken.has(candidate)) return candidate;
  }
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

export function summarisePage({ text, ...rest }: Page): PageSummary {
  return { ...rest, bytes: byteLength(text), preview: clip(oneLine(text.slice(0, 600)).replace(/^#+ /, ""), 100) };
}

/** Says which pages there are, and whether earlier ones have expired. */
export function listPages(names: readonly string[], expiredAt?: string): string {
  const expiry = expiredAt && `expired on ${expiredAt.slice(0, 10)}, after a long time without use.`;
  if (names.length === 0) return expiry ? `The notebook ${expiry}` : "The notebook is empty.";
  const present = `The notebook has: ${clip(names.join(", "), 600)}.`;
  return expiry ? `${present} Its earlier pages ${expiry}` : present;
}
