import { type Bounded, hashOf, WaymarkError } from "@x/core/internal";
import type { Content, Enforcement, InboxItem, InboxOptions, Memory, MemoryRecord } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { Firings } from "./firings.ts";

/** What a person can answer about an inbox item. `replace` and `keep-both` settle a contradiction. */
export type InboxVerdict = "skip" | "approve" | "replace" | "keep-both" | "revise" | "merge" | "defer" | "reject";

/** What a person may change in an item as they approve it: its words, where it holds, when it comes up and what it stops. */
export type InboxEdit = Partial<Pick<Content, "claim" | "exceptions" | "scope" | "when" | "enforces">>;

/** A message of a past conversation that an item quotes. */
export interface QuotedMessage {
  conversation: string;
  line: number;
  quote: string;
  /** Whether these are the user's own words. */
  isUsers: boolean;
  at?: string;
}

/** One inbox item as a dialog. */
export interface Question {
  id: string;
  /** Changes whenever an answer would mean something else than it does now. What follows its dot matters only to `merge`. */
  revision: string;
  claim: string;
  /** The claim with its evidence and any conflict, as plain text. */
  text: string;
  /** The same as data, for a surface that lays it out itself. */
  item: InboxItem;
  /** The messages that it quotes. `sessions.show(conversation, {around: line})` opens one. */
  sources: QuotedMessage[];
  /** For a candidate that enforces something. */
  firings?: Firings;
  /** The first changes nothing, since hosts preselect it. */
  choices: Array<{ verdict: InboxVerdict; label: string }>;
}

/** The memory inbox. Every surface asks and answers through it. */
export interface Inbox {
  /** Five by default. With `limit: 0`, `omitted` is the count. `firings: false` saves reading past conversations. */
  questions(options?: InboxOptions & { firings?: boolean }): Promise<Bounded<Question>>;
  /**
   * Carries out a person's answer and says what happened. Call it only with what a person chose, never for a model.
   * No answer leaves the item waiting. `revise` approves it with a new claim or an edit. Throws `refused` if the item has changed since
   * the question was made. An id alone answers the item as it is now.
   */
  answer(
    question: Pick<Question, "id" | "revision"> | string,
    verdict: InboxVerdict | undefined,
    edit?: string | InboxEdit,
  ): Promise<string>;
  /**
   * Where a record or a candidate would have stopped a call in the latest conversations. Nothing, if it enforces nothing.
   * `enforces` is tried in place of its own, so that an edit can be seen before it is approved.
   */
  firings(id: string, enforces?: Enforcement): Promise<Firings | undefined>;
  /** Takes back a memory that was saved unasked, by the `undo` of its notice. Call it only for a person. */
  undo(id: string): Promise<string>;
}

const short = (id: string): string => id.slice(0, 8);

function sourcesOf({ evidence }: InboxItem): QuotedMessage[] {
  return evidence.flatMap(({ kind, ref, lines, excerpt, at }) =>
    ref && lines && (kind === "quote" || kind === "note")
      ? [{ conversation: ref, line: Number(lines), quote: excerpt, isUsers: kind === "quote", at }]
      : [],
  );
}

async function questionFor(item: InboxItem, firings?: Firings): Promise<Question> {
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
  const content = hashOf(renderInboxItem({ ...item, evidence: [], timesSaid: 0, similar: [] }), 16);
  const revision = `${content}.${hashOf(item.similar[0]?.claim ?? "", 8)}`;
  const tried = firings ? (await import("./firings.ts")).describeFirings(firings) : [];
  const text = [renderInboxItem(item), ...tried.map((line) => `  ${line}`)].join("\n");
  return { id: item.id, revision, claim: item.claim, text, item, sources: sourcesOf(item), firings, choices };
}

async function carryOut(memory: Memory, item: InboxItem, verdict: InboxVerdict, edit: InboxEdit): Promise<string> {
  const { id } = item;
  function status(): string {
    const { decision, successor, status } = memory.get(id);
    return decision && successor ? `is now the decision ${short(successor)}` : `is now ${status}`;
  }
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
      await memory.revise(id, edit);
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

/** The questions about these items, without the time that it takes to try rules on past conversations. */
export async function questionsAbout(libraries: WiredLibraries, ids: readonly string[]): Promise<Question[]> {
  const { items } = await (await libraries.memory()).inbox({ ids });
  return Promise.all(items.map((item) => questionFor(item)));
}

export function openInbox(libraries: WiredLibraries): Inbox {
  let tryOnHistory: ((record: MemoryRecord) => Promise<Firings | undefined>) | undefined;

  async function firingsOf(record: MemoryRecord): Promise<Firings | undefined> {
    if (!record.enforces.forbids && !record.enforces.before) return undefined;
    const { openFirings } = await import("./firings.ts");
    tryOnHistory ??= openFirings(libraries);
    return tryOnHistory(record);
  }

  async function questions(options: Parameters<Inbox["questions"]>[0] = {}): Promise<Bounded<Question>> {
    const memory = await libraries.memory();
    // When a person opens the inbox, what they wrote in the Markdown files should be there.
    const isOpening = !options.ids && !options.except?.length && options.limit !== 0;
    if (isOpening) for (const notice of memory.refresh().notices) libraries.notify(notice);
    if (isOpening) memory.followShared();
    const { items, omitted } = await memory.inbox(options);
    const asked: Question[] = [];
    for (const item of items) {
      // A transcript that cannot be read costs the examples, and not the review.
      const isTried = item.needs === "candidate" && options.firings !== false;
      const firings = isTried ? await firingsOf(item).catch(() => undefined) : undefined;
      asked.push(await questionFor(item, firings));
    }
    return { items: asked, omitted };
  }

  return {
    questions,
    async firings(id, enforces) {
      const record = (await libraries.memory()).get(id);
      return firingsOf({ ...record, enforces: enforces ?? record.enforces });
    },
    async answer(asked, verdict = "skip", given = {}) {
      const edit = typeof given === "string" ? { claim: given } : given;
      const isBlank = Object.keys(edit).length === 0 || edit.claim?.trim() === "";
      const memory = await libraries.memory();
      const id = typeof asked === "string" ? memory.get(asked).id : asked.id;
      if (verdict === "skip" || (verdict === "revise" && isBlank)) return `${short(id)} is still waiting.`;
      const [current] = await questionsAbout(libraries, [id]);
      const meaning = (revision: string): string | undefined =>
        verdict === "merge" ? revision : revision.split(".")[0];
      if (!current || (typeof asked !== "string" && meaning(asked.revision) !== meaning(current.revision))) {
        const clash = current?.item.conflicts[0] ? `, and may contradict ${short(current.item.conflicts[0].id)}` : "";
        const what = current ? `changed while the question was open${clash}` : "is no longer in the inbox";
        throw new WaymarkError("refused", `${short(id)} ${what}, so the answer was not applied.`);
      }
      const verdicts = current.choices.map((choice) => choice.verdict);
      if (!verdicts.includes(verdict)) {
        throw new WaymarkError("usage", `"${verdict}" is not an answer to ${short(id)}. Give ${verdicts.join(", ")}.`);
      }
      return `${short(id)} ${await carryOut(memory, current.item, verdict, edit)}.`;
    },
    async undo(given) {
      if (!given.trim()) throw new WaymarkError("usage", "Give the id of the record to undo.");
      const memory = await libraries.memory();
      const { id, request } = memory.get(given);
      // Rejecting a record that has a request would only dismiss the request.
      if (request) memory.retire(id);
      else memory.reject([id]);
      return `${short(id)} is no longer remembered.`;
    },
  };
}
