// One notebook's file: reading it as pages, and adding to its history.
import { fileLogStorage, type LogProblem, openEventLog } from "@x/core";
import { isEntry, type NotebookEntry } from "./entries.ts";
import { historyOf, type NotebookEvent, orderAt, pageOf, type Step, withAncestors } from "./history.ts";
import { headsOf, type Merged, mergePages, stepsOf } from "./merge.ts";

export interface NotebookLog {
  append(entry: NotebookEntry): void;
  /** The topic and one entry for each page. */
  read(): NotebookEntry[];
  /** Takes the text of discarded pages out of the file. */
  eraseDiscarded(): void;
  problems(): readonly LogProblem[];
}

type State = Merged & { history: Step[] };

function checkEvent(event: Record<string, unknown>): string | undefined {
  const { order = 0, spares = [] } = event;
  return isEntry(event) && Number.isFinite(order) && Array.isArray(spares) ? undefined : "not a notebook entry";
}

/** What the file holds for an entry, beside its order. */
function eventFor(entry: NotebookEntry, { pages, history }: State): NotebookEntry & Partial<NotebookEvent> {
  if (entry.type === "topic") return entry;
  const present = pages.get(entry.page);
  const lastDiscard = history.findLast(({ event }) => event.type === "discarded" && pageOf(event) === entry.page);
  const follows = present ? headsOf(present) : lastDiscard ? [lastDiscard] : [];
  const parents = follows.map(({ event }) => event.id);
  if (entry.type === "discarded") {
    const own = withAncestors(follows);
    const others = [...pages.values()].filter((page) => page !== present).flatMap(stepsOf);
    const spares = others.filter((step) => own.has(step)).map(({ event }) => event.id);
    return { ...entry, parents, ...(spares.length > 0 && { spares }) };
  }
  if (entry.added === undefined) return { ...entry, parents };
  // Equal texts from several writers are one page, and only a rewrite can follow them all.
  if (present && present.versions.length > 1) return { ...entry, parents, added: undefined };
  // The rest of the page is in earlier events, and a copy of it here would outlive their erasure.
  return { ...entry, parents, text: entry.added };
}

const hasText = (event: NotebookEvent): boolean => event.type === "written" && event.text !== "";

export function openNotebookLog(file: string): NotebookLog {
  const storage = fileLogStorage(file);
  const log = openEventLog<NotebookEvent>({ storage, format: "notebook", version: 1, check: checkEvent });
  let known: { content: unknown; state: State } | undefined;

  function state(): State {
    const content = log.read();
    if (known?.content === content) return known.state;
    const history = historyOf(content.events);
    known = { content, state: { history, ...mergePages(history) } };
    return known.state;
  }

  function eraseDiscarded(): void {
    const events = [...state().discarded].map(({ event }) => event);
    if (events.length === 0) return;
    // A copy with no text keeps the event's place in the history, and keeps a restore from adding the event again.
    log.append(
      ...events.filter(hasText).map((event) => ({ ...event, text: "", ...("added" in event && { added: "" }) })),
    );
    const ids = new Set(events.map(({ id }) => id));
    log.erase((event) => event !== undefined && ids.has(event.id) && hasText(event));
  }

  return {
    eraseDiscarded,
    problems: () => log.read().problems,
    append(entry) {
      const before = state();
      const order = Math.max(orderAt(entry.at), (before.history.at(-1)?.order ?? 0) + 1);
      log.append({ ...eventFor(entry, before), order });
      // An earlier release left the text of its discards in the file.
      const hasLeftovers = [...before.discarded].some(({ event }) => hasText(event));
      if (entry.type === "discarded" || hasLeftovers) eraseDiscarded();
    },
    read() {
      const { pages, history } = state();
      const topic = history.findLast(({ event }) => event.type === "topic")?.event;
      const written = [...pages.values()].map(({ page: { name, ...rest } }): NotebookEntry => {
        return { v: 1, type: "written", page: name, ...rest };
      });
      return topic ? [topic, ...written] : written;
    },
  };
}
