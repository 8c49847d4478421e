import type { Message, ModelRequest } from "../model.ts";

/** A part of a request's body, of which nothing is assumed. */
// biome-ignore lint/suspicious/noExplicitAny: providers' wire formats, read loosely.
export type Wire = any;

/** A reply, with ids for its calls and the tokens to report. */
export interface Answer {
  id: string;
  text: string;
  thinking?: string;
  search?: string;
  calls: Array<{ id: string; name: string; json: string }>;
  input: number;
  output: number;
}

/** One provider's API. */
export interface Protocol {
  /** How its address ends. */
  path: string;
  read(body: Wire): ModelRequest;
  whole(answer: Answer): object;
  events(answer: Answer): string[];
}

export function textOf(content: Wire): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((block) => block.text ?? []).join("\n");
}

/** A message's text, and its number of images if it has any. */
export function contentOf(content: Wire): Pick<Message, "text" | "images"> {
  const images = [content].flat().filter((block) => /image/.test(block?.type)).length;
  return { text: textOf(content), ...(images > 0 && { images }) };
}

export const isSystem = ({ role }: Wire): boolean => role === "system" || role === "developer";

export const systemIn = (messages: Wire[]): string[] => messages.filter(isSystem).map(({ content }) => textOf(content));

export const namedEvent = (event: Wire): string => `event: ${event.type}\ndata: ${JSON.stringify(event)}`;
