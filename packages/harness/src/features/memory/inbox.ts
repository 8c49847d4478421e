import { type Bounded, hashOf, WaymarkError } from "@x/core/internal";
import type { InboxItem, InboxOptions, Memory } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** What a person can answer about an inbox item. `replace` and `keep-both` settle a contradiction. */
export type InboxVerdict = "skip" | "approve" | "replace" | "keep-both" | "revise" | "merge" | "defer" | "reject";

/** One inbox item as a dialog. */
export interface Question {
  id: string;
  /** Changes whenever an answer would mean something else than it does now. */
  revision: string;
  claim: string;
  /** The claim with its evidence and any conflict, as plain text. */
  text: string;
  /** The same as data, for a surface that lays it out itself. */
  item: InboxItem;
  /** The first changes nothing, since hosts preselect it. */
  choices: Array<{ verdict: InboxVerdict; label: string }>;
}

/** The memory inbox. Every surface asks and answers through it. */
export interface Inbox {
  /** Five by default. With `limit: 0`, `omitted` is the count. */
  questions(options?: InboxOptions): Promise<Bounded<Question>>;
  /**
   * Carries out a person's answer and says what happened. Call it only with what a person chose, never for a model.
   * No answer leaves the item waiting. `revise` needs the new claim. Throws `refused` if the item has changed since
   * the question was made. An id alone answers the item as it is now.
   */
  answer(
    question: Pick<Question, "id" | "revision"> | string,
    verdict: InboxVerdict | undefined,
    claim?: string,
  ): Promise<string>;
  /** Takes back a memory that was saved unasked, by the `undo` of its notice. Call it only for a person. */
  undo(id: string): Promise<string>;
}

const short = (id: string): string => id.slice(0, 8);

async function questionFor(item: InboxItem): Promise<Question> {
  const { choicesFor, renderInboxItem } = await import("@x/memory-governance");
  const { approve, reject } = choicesFor(item);
  const contradicts = item.needs === "candidate" && item.conflicts.length > 0;
  const offered: Array<[InboxVerdict, string, boolean]> = [
    ["skip", "decide later", true],
    ["approve", approve, true],
    ["replace", "replace the old", contradicts],
    ["keep-both", "keep both", contradicts],
    ["revise", "reword it", !item.request],
    ["merge", "merge into the similar record", !item.request && item.similar.length > 0],
    ["defer", "hide for a week", true],
    ["reject", reject, true],
  ];
  const choices = offered.filter(([, , applies]) => applies).map(([verdict, label]) => ({ verdict, label }));
  // More evidence for the same claim does not change what the person agrees to.
  const revision = hashOf(renderInboxItem({ ...item, evidence: [] }), 16);
  return { id: item.id, revision, claim: item.claim, text: renderInboxItem(item), item, choices };
}

async function carryOut(memory: Memory, item: InboxItem, verdict: InboxVerdict, claim?: string): Promise<string> {
  const { id } = item;
  const status = (): string => `is now ${memory.get(id).status}`;
  switch (verdict) {
    case "replace":
      await memory.approve([id], { conflicts: "replace" });
      return `${status()}, in place of ${item.conflicts.map((old) => short(old.id)).join(", ")}`;
    case "keep-both":
      await memory.approve([id], { conflicts: "keep" });
      return `${status()}, and both hold`;
    case "approve":
      await memory.approve([id]);
      return status();
    case "revise":
      await memory.revise(id, { claim });
      return status();
    case "merge":
      return `is merged into ${short(memory.merge(id, item.similar[0]?.id).id)}`;
    case "defer":
      memory.defer([id]);
      return "is hidden for a week";
    case "reject":
      memory.reject([id]);
      return status();
    case "skip":
      return "is still waiting";
  }
}

export function openInbox(libraries: WiredLibraries): Inbox {
  async function questions(options: InboxOptions = {}): Promise<Bounded<Question>> {
    const memory = await libraries.memory();
    // When a person opens the inbox, what they wrote in the Markdown files should be there.
    const isOpening = !options.ids && !options.except?.length && options.limit !== 0;
    if (isOpening) for (const notice of memory.refresh().notices) libraries.notify(notice);
    const { items, omitted } = await memory.inbox(options);
    return { items: await Promise.all(items.map(questionFor)), omitted };
  }

  return {
    questions,
    async answer(asked, verdict = "skip", claim) {
      const memory = await libraries.memory();
      const id = typeof asked === "string" ? memory.get(asked).id : asked.id;
      if (verdict === "skip" || (verdict === "revise" && !claim?.trim())) return `${short(id)} is still waiting.`;
      const [current] = (await questions({ ids: [id] })).items;
      if (!current || (typeof asked !== "string" && asked.revision !== current.revision)) {
        const what = current ? "changed while the question was open" : "is no longer in the inbox";
        throw new WaymarkError("refused", `${short(id)} ${what}, so the answer was not applied.`);
      }
      const verdicts = current.choices.map((choice) => choice.verdict);
      if (!verdicts.includes(verdict)) {
        throw new WaymarkError("usage", `"${verdict}" is not an answer to ${short(id)}. Give ${verdicts.join(", ")}.`);
      }
      return `${short(id)} ${await carryOut(memory, current.item, verdict, claim)}.`;
    },
    async undo(id) {
      const memory = await libraries.memory();
      memory.reject([id]);
      return `${short(id)} is no longer remembered.`;
    },
  };
}
