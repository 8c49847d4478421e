// The SDKs spell content in many ways, but all as a string, a block or a list of blocks.
import type { PlainMessage } from "@x/harness";

type Block = Record<string, unknown>;

/** A file inside a result. `data` is base64. */
export interface InlineFile {
  data: string;
  mimeType: string;
}

const isText = (block: unknown): block is { text: string } => typeof (block as Block | undefined)?.text === "string";

export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  return blocks
    .filter(isText)
    .map(({ text }) => text)
    .join("\n");
}

function base64Of(data: unknown): string | undefined {
  if (data instanceof Uint8Array) return Buffer.from(data).toString("base64");
  if (typeof data === "string") return /^\w+:/.test(data.slice(0, 12)) ? undefined : data;
  const wrapped = data as Block | undefined;
  return wrapped?.type === "data" ? base64Of(wrapped.data) : undefined;
}

/** The images in content: data URLs, and bytes beside a media type, however deep an SDK nests them. */
export function imagesIn(content: unknown): InlineFile[] {
  if (typeof content !== "object" || content === null || content instanceof Uint8Array) return [];
  if (Array.isArray(content)) return content.flatMap(imagesIn);
  if (isText(content)) return [];
  const { media_type, mediaType, mimeType, mime_type, ...rest } = content as Block;
  const type = media_type ?? mediaType ?? mimeType ?? mime_type;
  const data = typeof type === "string" && type.startsWith("image") ? base64Of(rest.data) : undefined;
  if (data !== undefined) return [{ data, mimeType: String(type) }];
  return Object.values(rest).flatMap((value) => {
    const [head, found] = (typeof value === "string" && /^data:(image\/[\w+.-]+);base64,/.exec(value)) || [];
    return head && found ? [{ data: String(value).slice(head.length), mimeType: found }] : imagesIn(value);
  });
}

/** The blocks that stay when a result's text is replaced. A stub's images have been saved, and nothing else has. */
export function keptBlocks<B>(content: string | B | readonly B[] | undefined, isStub: boolean): B[] {
  if (typeof content === "string" || content === undefined) return [];
  const blocks = [content].flat() as B[];
  return blocks.filter((block) => !isText(block) && !(isStub && imagesIn(block).length > 0));
}

/** Whether the fields that the AI SDK keeps for each provider hold reasoning that Anthropic has signed. */
export function hasSignature(byProvider: object = {}): boolean {
  return Object.values(byProvider).some(
    (fields) => fields?.signature !== undefined || fields?.redactedData !== undefined,
  );
}

/** A user's content, as a loop takes it. */
export function readRequest(content: unknown): PlainMessage {
  return { role: "user", text: textIn(content), hasAttachment: keptBlocks(content, false).length > 0 };
}

/** A result's content, as a loop takes it. */
export function readContent(content: unknown): { text: string; images: InlineFile[]; holdsMore: boolean } {
  return { text: textIn(content), images: imagesIn(content), holdsMore: keptBlocks(content, true).length > 0 };
}
