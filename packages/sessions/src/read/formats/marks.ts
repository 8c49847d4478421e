import type { TranscriptEvent, WaymarkMark } from "./format.ts";

const OPENING_TAG = /^<waymark-(\w+)/m;
const MARKS: Record<string, WaymarkMark> = { folded: "fold", handoff: "handoff" };

/** What a message in the model's context shows of Waymark, if it is one of Waymark's own. */
export function marksIn(text: string): TranscriptEvent[] {
  const tag = OPENING_TAG.exec(text)?.[1];
  return tag ? [{ type: "mark", mark: MARKS[tag] ?? "present", only: "context" }] : [];
}
