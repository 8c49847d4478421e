// Answering several inbox items at once, and taking that back.
import { type Bounded, describeError } from "@x/core";
import { describeEnforcement, type Receipt } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { Inbox, InboxVerdict, Question } from "../memory/inbox.ts";
import { type Draft, draftOf, editOf } from "./drafts.ts";

export interface Answer extends Pick<Question, "id" | "revision"> {
  verdict: InboxVerdict;
  /** For `revise`: the fields that were changed. */
  changed?: Partial<Draft>;
}

export interface Answered {
  results: Array<{ id: string; isApplied: boolean; text: string }>;
  /** What `undoAnswers` takes. */
  receipt: Receipt;
}

/** The items that wait, each with its fields for a form and what it would stop. */
export async function inboxPage(
  inbox: Inbox,
  limit: number,
): Promise<Bounded<Question & { draft: Draft; stops: string[] }>> {
  const { items, omitted } = await inbox.questions({ limit, firings: false });
  const described = items.map((question) => ({
    ...question,
    draft: draftOf(question.item),
    stops: describeEnforcement(question.item.enforces),
  }));
  return { items: described, omitted };
}

/** An answer that is refused, as when its item has changed, does not hold up the others. */
export async function answerMany(
  libraries: WiredLibraries,
  inbox: Inbox,
  answers: readonly Answer[],
): Promise<Answered> {
  const memory = await libraries.memory();
  const results: Answered["results"] = [];
  const receipt = await memory.withReceipt(async () => {
    for (const { id, revision, verdict, changed } of answers) {
      try {
        const edit = changed && editOf(memory.get(id), changed);
        results.push({ id, isApplied: true, text: await inbox.answer({ id, revision }, verdict, edit) });
      } catch (error) {
        results.push({ id, isApplied: false, text: describeError(error) });
      }
    }
  });
  return { results, receipt };
}

/** Puts the items back in the inbox, with all that the answers changed. Throws `refused` if one has changed since. */
export async function undoAnswers(libraries: WiredLibraries, receipt: Receipt): Promise<void> {
  const memory = await libraries.memory();
  const records = Object.keys(receipt).map(memory.get);
  const filed = records.flatMap(({ decision, successor }) => (decision && successor?.startsWith("d") ? successor : []));
  memory.undo(receipt);
  for (const id of filed) (await libraries.decisions()).forget(id, { keepsCopies: true });
}
