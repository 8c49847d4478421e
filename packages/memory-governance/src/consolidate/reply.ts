// What the three requests to a model have in common: how records are listed, and how a reply is read.
import { clip, escapeText, oneLine, WaymarkError } from "@x/core/internal";
import * as z from "zod/mini";
import { type Enforcement, fromParts } from "../enforce/enforcement.ts";
import { cleanChanges } from "../record/content.ts";
import type { MemoryRecord, When } from "../record/record.ts";

const MAX_WORDS = 16;
const MAX_STARTS = 200;

/** A field that a model may leave out or get wrong without spoiling the item. */
export const lenient = <T extends z.ZodMiniType>(type: T) => z.catch(z.optional(type), undefined);
export const texts = lenient(z.array(z.string()));

/** The fields that say when a claim applies and what it stops. */
export const APPLIES = {
  when: texts,
  enforces: lenient(
    z.object({
      forbidCommands: texts,
      forbidWrites: texts,
      forbidDeletes: texts,
      forbidReads: texts,
      before: texts,
      checks: texts,
      ask: lenient(z.boolean()),
    }),
  ),
};

export const ABOUT_APPLIES = `"when": 6 to 12 words or two-word phrases that a person would type in a request where it matters, though they have forgotten it: names of the task, the tool and the wrong way, in everyday synonyms. No word that fits most requests, such as "code", "fix" or "file".
"enforces": only for a rule that a program can check from a command line or a file path alone, with no exceptions. Any of: "forbidCommands" (such as "git push main" or "npm install"), "forbidWrites", "forbidDeletes" and "forbidReads" (globs from the root), or "before" (commands) with "checks" (commands that must pass first; "any:tests", "any:lint", "any:format", "any:types" and "any:build" stand for the project's own) or "ask": true (the user must be asked first).`;

function ifValid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof WaymarkError) return undefined;
    throw error;
  }
}

/** Those fields as a record holds them. One that is not valid is left out. */
export function readApplies({ when: words, enforces: parts }: z.infer<z.ZodMiniObject<typeof APPLIES>>): {
  when?: When;
  enforces?: Enforcement;
} {
  const when = ifValid(() => cleanChanges({ when: { words: words?.slice(0, MAX_WORDS) } }, undefined).when);
  const enforces = ifValid(() => cleanChanges({ enforces: fromParts(parts ?? {}) }, undefined).enforces);
  return { ...(when?.words && { when }), ...((enforces?.forbids || enforces?.before) && { enforces }) };
}

/** A record in a prompt's list. Its label is its place there, which is shorter than its id and easier to copy. */
export const listed = (label: string, { claim }: MemoryRecord): string =>
  `${label}: ${escapeText(clip(oneLine(claim), 400))}`;

/** Records by the labels `r1`, `r2` and so on. */
export function labelled(prefix: string, records: readonly MemoryRecord[]): Map<string, MemoryRecord> {
  return new Map(records.map((record, at) => [`${prefix}${at + 1}`, record]));
}

/** The text from the brace at `start` to the one that closes it. Empty if none does. */
function objectAt(text: string, start: number): string {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return text.slice(start, start + index + 1);
  }
  return "";
}

/** The longest JSON object of this shape in a reply. Models wrap JSON in fences, and in prose that has braces too. */
export function parseReply<T extends z.ZodMiniType>(reply: unknown, shape: T): z.infer<T> | undefined {
  if (typeof reply !== "string") return undefined;
  const starts = [...reply.matchAll(/\{\s*"/g)].slice(0, MAX_STARTS);
  const objects = starts.map(({ index }) => objectAt(reply, index));
  for (const object of objects.sort((a, b) => b.length - a.length)) {
    try {
      return shape.parse(JSON.parse(object));
    } catch {
      // It may be an example in the prose.
    }
  }
  return undefined;
}
