// The libraries' hints, worded for a model. Each names only tools and arguments that the model has.
import type { Hint } from "@x/core";
import type { DecisionsHint } from "@x/decisions";
import type { HandoffHint } from "@x/handoff";
import type { MemoryHint } from "@x/memory-governance";
import type { NavHint } from "@x/nav";
import type { SessionsHint } from "@x/sessions";
import { wordCaptureHint } from "./output/answers.ts";

type AnyHint = NavHint | MemoryHint | DecisionsHint | SessionsHint | HandoffHint;

/** Every kind must be here, so a hint that a library adds cannot reach a model in the command line's words. */
const WORDS: { [Kind in AnyHint["kind"]]: string | ((hint: Extract<AnyHint, { kind: Kind }>) => string) } = {
  "nav.more-found": "add words, or give within or a larger budget",
  "nav.more-definitions": "qualify the name, or give within or a larger budget",
  "nav.more-matches": "give within or a larger budget",
  "nav.more-imports": "give a lower depth or a larger budget",
  "nav.more-places": "give a larger budget",
  "nav.more-of-map": "give within, a target to focus on, or a larger budget",
  "nav.more-items": "outline FILE::ITEM, or give a larger budget",
  "nav.more-files": "give a smaller folder as target",
  "nav.more-overloads": "outline the file to see them",
  "nav.more-lines": ({ target }) => `show ${target ?? "FILE:FROM-TO"}`,
  "nav.over-budget": "ask for less, or give a larger budget",
  "nav.no-definition": "Try action search.",
  "nav.find-file": "Find it with action symbols or map.",
  "nav.use-search": ({ lines }) => (lines ? `Use action search, or show ${lines}.` : "Use action search."),
  "nav.no-server": "Use action references or search.",
  "memory.more": "waymark_recall finds them",
  "memory.whole": "the rest is not shown",
  "memory.list": "Find its id with waymark_recall.",
  "memory.undo": "the user can undo it",
  "memory.review": "the user reviews it",
  "memory.review-imports": "the user reviews them",
  "memory.promote": "To keep it, give it to waymark_remember as a claim.",
  "memory.add-again": "To bring it back, give it to waymark_remember as a claim.",
  "decisions.more": "waymark_recall finds them",
  "decisions.whole": "the rest is not shown",
  "decisions.list": "Find its id with waymark_recall.",
  "sessions.more": "use narrower words",
  "sessions.whole-turn": ({ session, line }) => `waymark_recall with query ${session}:${line}`,
  "sessions.next-page": ({ session, line }) => `go on with query ${session}:${line}`,
  "sessions.list": "Find it with waymark_recall.",
  "handoff.whole": ({ id }) => `all of it: waymark_recall with query ${id}`,
  "handoff.more": "older ones are left out",
  "handoff.choose": "Choose one, and give its id as resume.",
  "handoff.list": 'Give resume "latest" to see them.',
  "handoff.more-pages": "waymark_notes lists them",
};

/** A hint for a model that has Waymark's tools. */
export function wordForTools(hint: Hint): string | undefined {
  const words = (WORDS as Record<string, string | ((hint: Hint) => string) | undefined>)[hint.kind];
  return typeof words === "function" ? words(hint) : (words ?? wordCaptureHint(hint));
}

/** The option for any `renderX` whose text goes to a model. */
export const FOR_TOOLS: { wordHint: typeof wordForTools } = { wordHint: wordForTools };
