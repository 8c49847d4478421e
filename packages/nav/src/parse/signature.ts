import { clip, maskSecrets, oneLine } from "@x/core";

/** A signature on one line, within `maxBytes`. Keys are masked before the cut, which could hide one from the mask. */
export function toSignature(text: string, maxBytes: number): string {
  const head = text.slice(0, 2000);
  return clip(oneLine(/[\w+/=-]{20}/.test(head) ? maskSecrets(head, "keys") : head), maxBytes);
}
