import { escapeOwnTags } from "@x/core/internal";

/** Data in a tagged block, which it cannot close, and which tells later readers that the text came from us. */
export function block(tag: string, text: string): string {
  return text && `<waymark-${tag}>\n${escapeOwnTags(text)}\n</waymark-${tag}>`;
}
