import {
  describeError,
  type EventDraft,
  eraseEverywhere,
  hashOf,
  newId,
  passagesOf,
  WaymarkError,
} from "@x/core/internal";
import { type Precedents, precedentsOf } from "../find/precedents.ts";
import type { Decision, DecisionContent, DecisionInput, ImportedDecision } from "./decision.ts";
import type { DecisionEvent, Store } from "./store.ts";
import { toContent } from "./validate.ts";

/** A new decision, with the earlier ones that it repeats or reverses. */
export type Recorded = Decision & Precedents;

/** What importing did, or would do, with one decision. */
export interface Imported {
  importKey: string;
  outcome: "added" | "duplicate" | "refused";
  id?: string;
  reason?: string;
}

export function record(store: Store, input: DecisionInput, confirmed: boolean): Recorded {
  const given = { ...input, title: undefined, source: undefined, at: store.now().toISOString(), reported: !confirmed };
  const checked = toContent(given, 2);
  const content = { ...checked, supersedes: [...new Set(checked.supersedes.map((id) => store.find(id).id))] };
  const precedents = precedentsOf(content, store.state().decisions.values());
  const id = newId("d", 15);
  store.log.append({ type: "recorded", decision: id, content, parents: store.after(...content.supersedes) });
  return { ...store.find(id), ...precedents };
}

/** An imported decision with the same content under another name, as after its file was moved. */
function twinOf(content: DecisionContent, stored: Iterable<Decision>): Decision | undefined {
  const wordsOf = ({ title, context, choices, chosen, rationale, source }: DecisionContent): string =>
    JSON.stringify([title, context, choices, chosen, rationale, source?.status]);
  const words = wordsOf(content);
  const isMoved = ({ source }: Decision): boolean => source !== undefined && source.ref !== content.source?.ref;
  return [...stored].find((other) => other.context === content.context && isMoved(other) && wordsOf(other) === words);
}

export function importAll(
  store: Store,
  inputs: readonly ImportedDecision[],
  dryRun: boolean,
  confirmed = false,
): Imported[] {
  const { imported, decisions } = store.state();
  const digest = (key: string): string => hashOf(key, 24);
  // Ids come first, since a decision may supersede one that is further down the list.
  const ids = new Map([...inputs.map(({ importKey }) => [digest(importKey), newId("d", 15)] as const), ...imported]);
  const seen = new Set(imported.keys());
  const drafts: EventDraft<DecisionEvent>[] = [];
  const results = inputs.map((input): Imported => {
    const { importKey, at = store.now().toISOString() } = input;
    const id = ids.get(digest(importKey)) as string;
    if (decisions.has(importKey)) return { importKey, outcome: "duplicate", id: importKey };
    if (seen.has(digest(importKey))) return { importKey, outcome: "duplicate", id };
    try {
      const supersedes = (input.supersedes ?? []).flatMap(
        (key) => decisions.get(key)?.id ?? ids.get(digest(key)) ?? [],
      );
      const content = toContent({ ...input, at, supersedes, reported: !confirmed }, 1);
      const twin = twinOf(content, decisions.values());
      if (twin) {
        ids.set(digest(importKey), twin.id);
        return { importKey, outcome: "duplicate", id: twin.id };
      }
      drafts.push({
        type: "recorded",
        decision: id,
        content,
        importKey: digest(importKey),
        parents: store.after(...supersedes),
      });
      seen.add(digest(importKey));
      return { importKey, outcome: "added", ...(!dryRun && { id }) };
    } catch (error) {
      if (!(error instanceof WaymarkError)) throw error;
      return { importKey, outcome: "refused", reason: describeError(error).split("\n")[0] };
    }
  });
  if (!dryRun) store.log.append(...drafts);
  return results;
}

/** Blanks what is left of forgotten decisions, and counts the lines. */
export function eraseForgotten(store: Store): number {
  const { forgotten } = store.state();
  if (forgotten.size === 0) return 0;
  return store.log.erase((event, line) =>
    event
      ? event.type === "recorded" && forgotten.has(event.decision)
      : forgotten.has(/"decision":"(\w+)"/.exec(line)?.[1] ?? ""),
  );
}

export function forget(store: Store, id: string, keepsCopies = false): void {
  const { context = "", rationale = "" } = store.state().decisions.get(id) ?? {};
  const importKey = [...store.state().imported].find(([, owner]) => owner === id)?.[0];
  store.log.append({ type: "forgotten", decision: id, importKey, parents: store.after(id) });
  eraseForgotten(store);
  const { workspace } = store.options;
  // Another decision or a page may put the same question, so only the copies that we made lose its words.
  if (workspace && !keepsCopies)
    eraseEverywhere(workspace, { ids: [id], passages: passagesOf([context, rationale]), sparesLasting: true });
}

/** Erases the decisions that were forgotten elsewhere, or that a merge has brought back, and counts their lines. */
export function prune(store: Store): number {
  const count = eraseForgotten(store);
  const { workspace } = store.options;
  const ids = [...store.state().forgotten];
  if (workspace && ids.length > 0) eraseEverywhere(workspace, { ids, passages: passagesOf([]) });
  return count;
}
