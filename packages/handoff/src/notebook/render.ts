import { escapeText, fitLines, formatBytes, type HintOptions, plural } from "@x/core/internal";
import { type HandoffHint, renderHint } from "../hints.ts";
import type { Topic } from "./entries.ts";
import type { TopicChange } from "./notebook.ts";
import { listPages, type PageSummary } from "./pages.ts";

/** Options of `renderIndex`. */
export interface IndexOptions extends HintOptions<HandoffHint> {
  topic?: Topic;
  /** 4,096 bytes by default. */
  budget?: number;
  /** Pages that the caller has already left out. */
  omitted?: number;
  /** What the notebook's `expiredAt` gives. */
  expiredAt?: string;
}

/** The topic and a line for each page, safe inside a tagged block. Previews go before any page's name does. */
export function renderIndex(pages: readonly PageSummary[], options: IndexOptions = {}): string {
  const { topic, budget = 4096, omitted = 0 } = options;
  const head = topic ? [`Topic: ${escapeText(topic.name)}${topic.by === "human" ? " (set by the user)" : ""}`] : [];
  if (pages.length + omitted === 0) return [...head, listPages([], options.expiredAt)].join("\n");
  const full = pages.map(({ name, bytes, preview, beside }) => {
    const origin = beside ? `, another writer's text of ${escapeText(beside)}` : "";
    return `- ${name} (${formatBytes(bytes)}${origin}): ${escapeText(preview)}`;
  });
  let fitted = fitLines([...head, ...full], budget - 60);
  if (fitted.omitted > 0) fitted = fitLines([...head, ...pages.map((page) => `- ${page.name}`)], budget - 60);
  const left = Math.min(pages.length, fitted.omitted) + omitted;
  const more = `[${plural(left, "more page")}: ${renderHint({ kind: "handoff.more-pages" }, options)}]`;
  return [...fitted.items, ...(left ? [more] : [])].join("\n");
}

/** What came of naming a topic, with the advice that follows from it. */
export function renderTopicChange({ topic, accepted, advice }: TopicChange): string {
  const outcome = accepted ? `Topic: ${topic.name}.` : `The user's topic stands: ${topic.name}.`;
  return advice ? `${outcome} ${advice.text}` : outcome;
}
