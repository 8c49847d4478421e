import { oneLine, refuseSecrets, searchTerms, WaymarkError } from "@x/core/internal";
import type { Topic } from "./entries.ts";

/** What to do about work on some subject, given the task's topic. */
export interface TopicAdvice {
  suggest: "spawn" | "handoff" | "set-topic";
  text: string;
}

export function topicName(given: string): string {
  const name = oneLine(given);
  if (!name || name.length > 120) throw new WaymarkError("invalid", "A topic is a few words, at most 120 characters.");
  refuseSecrets(name, "The topic");
  return name;
}

/** Whether two wordings name one topic: at least two thirds of the shorter one's words are in the other. */
function sameTopic(a: string, b: string): boolean {
  const first = new Set(searchTerms(a));
  const second = new Set(searchTerms(b));
  const shared = [...first].filter((term) => second.has(term)).length;
  return a.toLowerCase() === b.toLowerCase() || (shared > 0 && 3 * shared >= 2 * Math.min(first.size, second.size));
}

/** Suggests spawn for more work on the task's topic, and handoff for a new one. */
export function adviseOnTopic(topic: Topic | undefined, subject: string): TopicAdvice {
  if (!topic) return { suggest: "set-topic", text: "This task has no topic yet. Set one." };
  return sameTopic(topic.name, subject)
    ? { suggest: "spawn", text: `This is still "${topic.name}". Stay in this context, and spawn for noisy side work.` }
    : { suggest: "handoff", text: `This leaves "${topic.name}". Save what matters to the notebook, then hand off.` };
}
