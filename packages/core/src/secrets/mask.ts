import { WaymarkError } from "../errors.ts";
import { CONTEXT_FORMATS, KEY_FORMATS } from "./patterns.ts";

/** `all` is for output and whatever is remembered. `keys` is for source, and finds only unmistakable key formats. */
export type SecretLevel = "all" | "keys";

/** Where a secret lies in a text, as string indices. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}

/** The secrets in a text, in order and not overlapping. */
export function findSecrets(text: string, level: SecretLevel = "all"): Secret[] {
  const found: Secret[] = [];
  const lower = text.toLowerCase();
  for (const { kind, clues, pattern, accept } of level === "keys"
    ? KEY_FORMATS
    : [...KEY_FORMATS, ...CONTEXT_FORMATS]) {
    if (!clues.some((clue) => lower.includes(clue))) continue;
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.groups?.value ?? [match.index, match.index + match[0].length];
      if (!accept || accept(text.slice(start, end))) found.push({ kind, start, end });
    }
  }
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** The text with each secret replaced by `[masked KIND]`. Line numbers do not change. */
export function maskSecrets(text: string, level: SecretLevel = "all"): string {
  let masked = "";
  let at = 0;
  for (const { kind, start, end } of findSecrets(text, level)) {
    masked += text.slice(at, start) + text.slice(start, end).replace(/[^\r\n]+/g, `[masked ${kind}]`);
    at = end;
  }
  return at === 0 ? text : masked + text.slice(at);
}

/** Throws `refused` if the text holds a secret. `what` names it in the message, as in "The claim". */
export function refuseSecrets(text: string, what: string): void {
  const [secret] = findSecrets(text);
  if (!secret) return;
  throw new WaymarkError("refused", `${what} holds what looks like a secret (${secret.kind}), so it was not saved.`, {
    hint: "Leave the value out, and say where it is kept instead.",
  });
}
