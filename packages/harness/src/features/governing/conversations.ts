// One conversation, and one command's output, as a person looks back on them.
import type { Bounded } from "@x/core";
import { type Capture, describeStatus, type Listing } from "@x/ctx-store";
import type { Page } from "@x/handoff";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { PARTS } from "../bill/parts.ts";
import { dollarsOf } from "../bill/text.ts";
import type { Timeline } from "../bill/types.ts";
import { timelineOf } from "../upkeep/stats.ts";

const CAPTURES = 100;
const PAGE_LINES = 400;
const PAGE_BYTES = 128 << 10;

export interface ConversationDetails {
  timeline: Timeline;
  /** In dollars, as text. */
  cost: string;
  /** The names of the parts of a context. */
  parts: typeof PARTS;
  pages: Page[];
  captures: Bounded<Capture>;
}

export async function conversationDetails(libraries: WiredLibraries, id: string): Promise<ConversationDetails> {
  const timeline = await timelineOf(libraries, id);
  const notebook = await libraries.notebook(timeline.id);
  const captures = await libraries.captures();
  const [first] = timeline.requests;
  const ran = await captures.list({ context: timeline.id, since: first && new Date(first.at), limit: CAPTURES });
  const prices = timeline.requests.flatMap(({ dollars }) => dollars ?? []);
  const requests = timeline.requests.length;
  const cost = dollarsOf({ requests, unpriced: requests - prices.length, dollars: prices.reduce((a, b) => a + b, 0) });
  return { timeline, cost, parts: PARTS, pages: notebook.pages(), captures: ran };
}

export interface CaptureBeside {
  capture: Capture;
  status: string;
  /** What the model was given in place of the output. Absent if nothing of Waymark's is known to have replaced it. */
  given?: string;
  /** A stretch of the original, or the lines that hold `words`. */
  original: Listing;
}

export async function captureBeside(
  libraries: WiredLibraries,
  id: string,
  { from = 1, words }: { from?: number; words?: string },
): Promise<CaptureBeside> {
  const captures = await libraries.captures();
  const capture = await captures.get(id);
  const range = `${from}-${from + PAGE_LINES - 1}`;
  const original = words
    ? await captures.search(capture.id, { patterns: [words], budget: PAGE_BYTES })
    : await captures.show(capture.id, { range, budget: PAGE_BYTES });
  return { capture, status: describeStatus(capture), given: captures.given(capture.id), original };
}
