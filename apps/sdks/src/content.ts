/** The text of content that is a string, a block or a list of blocks. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  const blocks = [content].flat() as Array<{ text?: unknown } | undefined>;
  return blocks.flatMap((block) => (typeof block?.text === "string" ? block.text : [])).join("\n");
}

/** The images in such content: data URLs, and base64 beside a media type, however deep an SDK nests them. */
export function imagesIn(content: unknown): Array<{ data: string; mimeType: string }> {
  if (typeof content !== "object" || content === null) return [];
  const { data, media_type, mediaType, mimeType, mime_type, text: _, ...rest } = content as Record<string, unknown>;
  const type = media_type ?? mediaType ?? mimeType ?? mime_type;
  if (typeof data === "string" && typeof type === "string" && type.startsWith("image/"))
    return [{ data, mimeType: type }];
  return Object.values(rest).flatMap((value) => {
    const [head, found] = (typeof value === "string" && /^data:(image\/[\w+.-]+);base64,/.exec(value)) || [];
    return head && found ? [{ data: String(value).slice(head.length), mimeType: found }] : imagesIn(value);
  });
}
