import { type Bounded, WaymarkError } from "@x/core";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** What a person can answer about an inbox item. */
export type Verdict = "skip" | "approve" | "revise" | "merge" | "defer" | "reject";

/** One inbox item as a dialog. The first choice changes nothing, since hosts preselect it. */
export interface Question {
  id: string;
  claim: string;
  /** The claim with its evidence and any conflict, as plain text. */
  text: string;
  choices: Array<{ verdict: Verdict; label: string }>;
}

/** The memory inbox, for a host's dialogs. */
export interface Inbox {
  /** Five by default. With `limit: 0`, `omitted` is the count. */
  questions(options?: { limit?: number; ids?: readonly string[] }): Promise<Bounded<Question>>;
  /**
   * Carries out a person's answer and says what happened. Call it only with what a person chose, never for a model.
   * No answer leaves the item waiting. `revise` needs the new claim.
   */
  answer(id: string, verdict: Verdict | undefined, claim?: string): Promise<string>;
  /** Takes back a memory that was saved unasked, by the `undo` of its notice. Call it only for a person. */
  undo(id: string): Promise<string>;
}

export function openInbox(libraries: WiredLibraries): Inbox {
  return {
    async questions({ limit = 5, ids } = {}) {
      const { choicesFor, renderInboxItem } = await import("@x/memory-governance");
      const memory = await libraries.memory();
      // When a person opens the inbox, what they wrote in the Markdown files should be there.
      if (!ids && limit > 0) for (const notice of memory.refresh().notices) libraries.notify(notice);
      const { items, omitted } = await memory.inbox({
        limit: ids ? Number.POSITIVE_INFINITY : limit,
      });
      const questions = items
        .filter(({ id }) => !ids || ids.includes(id))
        .map((item): Question => {
          const labels: Partial<Record<Verdict, string | false>> = {
            skip: "decide later",
            approve: choicesFor(item).approve,
            revise: !item.request && "reword it",
            merge: item.needs === "candidate" && item.similar.length > 0 && "merge into the similar record",
            defer: "hide for a week",
            reject: choicesFor(item).reject,
          };
          const choices = Object.entries(labels).flatMap(([verdict, label]) =>
            label ? [{ verdict: verdict as Verdict, label }] : [],
          );
          return { id: item.id, claim: item.claim, text: renderInboxItem(item), choices };
        });
      return { items: questions, omitted };
    },
    async undo(id) {
      const memory = await libraries.memory();
      memory.reject([id]);
      return `${id.slice(0, 8)} is no longer remembered.`;
    },
    async answer(id, verdict = "skip", claim) {
      const memory = await libraries.memory();
      const short = id.slice(0, 8);
      if (verdict === "skip" || (verdict === "revise" && !claim?.trim())) return `${short} is still waiting.`;
      const acts = {
        approve: async () => (await memory.approve([id]))[0],
        revise: () => memory.revise(id, { claim }),
        merge: () => memory.merge(id),
        defer: () => memory.defer([id])[0],
        reject: () => memory.reject([id])[0],
      };
      if (!Object.hasOwn(acts, verdict))
        throw new WaymarkError("usage", `"${verdict}" is not an answer to an inbox item.`);
      const record = await acts[verdict]();
      if (verdict === "merge") return `${short} is merged into ${record?.id.slice(0, 8)}.`;
      return verdict === "defer" ? `${short} is hidden for a week.` : `${short} is now ${record?.status}.`;
    },
  };
}
