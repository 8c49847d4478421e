// Where a loop stands in its record: the state and the edits that hold for the history that it was last given.
import type { Clock } from "@x/core";
import type { ConversationState } from "../conversation/state.ts";
import { type Entry, isReply } from "./history.ts";
import type { ConversationRecord, Edits, Line, SentResult } from "./record.ts";
import { changesBetween, type SplitState, splitState, withChanges } from "./state-changes.ts";

/** All the edits of a branch. */
export interface Overlay {
  results: Map<string, SentResult>;
  /** Messages of ours, by the number of the app's messages before them. */
  added: Map<number, string>;
  /** The app's messages before this are no longer sent. */
  cutAt: number;
}

export interface Branch {
  state: ConversationState;
  system: string | undefined;
  readonly overlay: Overlay;
  /** Takes in what other processes have stored, and goes to the latest request. */
  reload(): void;
  /** Goes to the last request that this history holds. Gives its number of messages, and whether later ones are left behind. */
  follow(entries: readonly Entry[]): { seen: number; hasForked: boolean };
  /** Lays the edits of a request over the history. */
  edit(count: number, edits: Edits): void;
  saveRequest(entries: readonly Entry[], edits: Edits): void;
  /** Stores what a reply or its calls have changed, if anything. */
  saveReply(): void;
  /** Changes every text of ours. */
  rewrite(change: (text: string) => string): void;
}

function layOver(overlay: Overlay, count: number, { results = {}, added, cut }: Edits): void {
  for (const [place, sent] of Object.entries(results)) overlay.results.set(place, sent);
  if (cut) {
    overlay.cutAt = cut.at;
    overlay.added = new Map([[cut.at, cut.summary]]);
  }
  if (added) overlay.added.set(count, [overlay.added.get(count), added].filter(Boolean).join("\n"));
}

export function openBranch(record: ConversationRecord, clock: Clock): Branch {
  const overlay: Overlay = { results: new Map(), added: new Map(), cutAt: 0 };
  let request: Line | undefined;
  /** The branch's state at that request, and all of the state as it was last stored. */
  let atRequest: ConversationState = {};
  let stored: SplitState = { lasting: {}, branch: {} };
  let storedSystem: string | undefined;

  const latestRequest = (): Line | undefined => record.lines.findLast(({ type }) => type === "request");

  function goTo(line: Line | undefined, withReply: boolean): void {
    const path = record.pathTo(line);
    Object.assign(overlay, { results: new Map(), added: new Map(), cutAt: 0 });
    for (const each of path) layOver(overlay, each.count ?? 0, each);
    request = line;
    atRequest = path.reduce((state, { changes }) => withChanges(state, changes), {});
    const reply = record.lines.findLast(({ type, parents }) => type === "reply" && parents[0] === line?.id);
    stored = {
      lasting: record.lines.reduce((state, { lasting }) => withChanges(state, lasting), {}),
      branch: withReply ? withChanges(atRequest, reply?.changes) : atRequest,
    };
    const lastAt = latestRequest()?.at;
    branch.state = { ...stored.lasting, ...stored.branch, ...(lastAt && { lastRequestAt: Date.parse(lastAt) }) };
    storedSystem = record.lines.findLast(({ system }) => system !== undefined)?.system;
    branch.system = storedSystem;
  }

  function save(type: Line["type"], fields: Partial<Line>): Line {
    const now = splitState(branch.state);
    const line = record.add({
      type,
      at: clock().toISOString(),
      parents: request ? [request.id] : [],
      changes: changesBetween(atRequest, now.branch),
      lasting: changesBetween(stored.lasting, now.lasting),
      system: branch.system === storedSystem ? undefined : branch.system,
      ...fields,
    });
    stored = now;
    storedSystem = branch.system;
    return line;
  }

  const branch: Branch = {
    state: {},
    system: undefined,
    overlay,
    reload() {
      branch.saveReply();
      if (record.reload()) goTo(latestRequest(), true);
    },
    follow(entries) {
      const found = record.requestFor(entries);
      const seen = found?.count ?? 0;
      // The reply to that request counts only if the app has kept it.
      const keptReply = !found || isReply(entries[seen]);
      const hasForked = found !== latestRequest();
      if (found !== request || !keptReply) {
        branch.saveReply();
        goTo(found, keptReply);
      }
      return { seen, hasForked: hasForked || !keptReply };
    },
    edit: (count, edits) => layOver(overlay, count, edits),
    saveRequest(entries, edits) {
      request = save("request", { count: entries.length, key: entries.at(-1)?.key ?? "", ...edits });
      atRequest = stored.branch;
    },
    saveReply() {
      const now = splitState(branch.state);
      if (changesBetween(stored.branch, now.branch) || changesBetween(stored.lasting, now.lasting)) save("reply", {});
    },
    rewrite(change) {
      branch.system &&= change(branch.system);
      for (const [after, text] of overlay.added) overlay.added.set(after, change(text));
      for (const [place, { text, notes, ...rest }] of overlay.results) {
        overlay.results.set(place, { ...rest, text: text && change(text), notes: notes && change(notes) });
      }
    },
  };
  return branch;
}
