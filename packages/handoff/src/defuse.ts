import { escapeOwnTags, stripControls } from "@x/core/internal";

/** Prose stays word for word, except that it cannot open or close one of our blocks, or the summary that Pi puts around one. */
export function defuse(text: string): string {
  return escapeOwnTags(stripControls(text)).replace(/<(?=\/?summary)/gi, "&lt;");
}
