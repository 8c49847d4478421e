import { type Clock, type OpenOptions, synchronous, WaymarkError, workspaceOf } from "@x/core/internal";
import {
  type Change,
  foldEntries,
  memoryNotebookStorage,
  type NotebookStorage,
  type Page,
  type Topic,
  withLines,
} from "./entries.ts";
import { checkTask, defaultTask, fileNotebookStorage, taskFromEnv } from "./files.ts";
import { checkPageText, listPages, type PageSummary, pageName, summarisePage } from "./pages.ts";
import { adviseOnTopic, type TopicAdvice, topicName } from "./topic.ts";

/** Options of `openNotebook`. With no `cwd`, `home`, `workspace` or `storage`, the notebook is kept in memory. */
export interface NotebookOptions extends OpenOptions {
  /** Whose notebook it is. By default the task that the environment names, or else the worktree's own. */
  task?: string | undefined;
  /** Keeps the notebook somewhere other than the workspace's state. */
  storage?: NotebookStorage;
  /** 16 KiB by default. */
  maxPageBytes?: number;
  /** 40 by default. */
  maxPages?: number;
  clock?: Clock;
}

/** The outcome of naming a topic. */
export interface TopicChange {
  /** The topic now in force. */
  topic: Topic;
  /** False when an agent named a topic over a person's. */
  accepted: boolean;
  /** Present when the task already had a topic. */
  advice?: TopicAdvice;
}

/** One task's pages and topic. Every call reads the storage afresh, so it follows a host's branches. */
export interface Notebook {
  /** Replaces a page, or with `append` adds lines to it. Refuses odd names, secrets and oversized text. */
  write(name: string, text: string, options?: { append?: boolean }): PageSummary;
  /** Throws `not-found`, naming the pages that exist. */
  read(name: string): Page;
  /** Drops a page. In a file, its text is erased. */
  discard(name: string): void;
  /** When earlier pages were deleted for lack of use, as ISO time. */
  expiredAt(): string | undefined;
  /** Every page with a preview, in the order they were made. */
  index(): PageSummary[];
  pages(): Page[];
  /** Stores pages from a handoff as they are, even past the page limit, so that none is lost. */
  restore(pages: readonly Page[]): void;
  topic(): Topic | undefined;
  /** Sets the topic, unless an agent names one over a person's. Pass `human` only from a channel that proves it. */
  setTopic(name: string, by: Topic["by"]): TopicChange;
  /** Clears the topic and says whether it did. An agent cannot clear a person's. */
  clearTopic(by: Topic["by"]): boolean;
}

function storageOf(options: NotebookOptions): NotebookStorage {
  const workspace = workspaceOf(options);
  if (!workspace) return memoryNotebookStorage();
  const task = options.task ?? taskFromEnv(options.env ?? process.env) ?? defaultTask(workspace);
  checkTask(task);
  let file: NotebookStorage | undefined;
  const opened = (): NotebookStorage => {
    file ??= fileNotebookStorage({ dir: workspace.stateDir, task, clock: options.clock });
    return file;
  };
  return {
    append: (entry) => opened().append(entry),
    // Reading must not give the repository an id.
    read: () => (workspace.identified ? opened().read() : []),
    expiredAt: () => (workspace.identified ? opened().expiredAt?.() : undefined),
  };
}

/** Opens a task's notebook. */
export function openNotebook(options: NotebookOptions = {}): Notebook {
  const { maxPageBytes = 16 << 10, maxPages = 40 } = options;
  const storage = options.storage ? synchronous(options.storage, "notebook") : storageOf(options);
  const { clock = () => new Date() } = options;
  const state = (): ReturnType<typeof foldEntries> => foldEntries(storage.read());
  const record = (change: Change, at = clock().toISOString()): string => {
    storage.append({ v: 1, at, ...change });
    return at;
  };

  const expiredAt = (): string | undefined => storage.expiredAt?.();

  function read(given: string): Page {
    const { pages } = state();
    const page = pages.get(pageName(given));
    if (page) return page;
    throw new WaymarkError("not-found", `There is no page "${given}".`, {
      hint: listPages([...pages.keys()], expiredAt()),
    });
  }

  return {
    read,
    expiredAt,
    write(given, added, { append = false } = {}) {
      const name = pageName(given);
      const { pages } = state();
      const before = pages.get(name)?.text;
      const text = append && added.trim() ? withLines(before, added) : added;
      checkPageText(name, text, maxPageBytes);
      if (before === undefined && pages.size >= maxPages) {
        throw new WaymarkError("limit", `The notebook is at its limit of ${maxPages} pages.`, {
          hint: "Discard a page that is done with, or merge two.",
        });
      }
      return summarisePage({ name, text, at: record({ type: "written", page: name, text, ...(append && { added }) }) });
    },
    discard: (name) => void record({ type: "discarded", page: read(name).name }),
    index: () => [...state().pages.values()].map(summarisePage),
    pages: () => [...state().pages.values()],
    restore(pages) {
      for (const { name, text, at } of pages) record({ type: "written", page: name, text }, at);
    },
    topic: () => state().topic,
    setTopic(given, by) {
      const topic = { name: topicName(given), by };
      const before = state().topic;
      const advice = before && { advice: adviseOnTopic(before, topic.name) };
      if (before?.by === "human" && by === "agent") return { topic: before, accepted: false, ...advice };
      record({ type: "topic", topic });
      return { topic, accepted: true, ...advice };
    },
    clearTopic(by) {
      const before = state().topic;
      if (!before || (before.by === "human" && by === "agent")) return false;
      record({ type: "topic", topic: null });
      return true;
    },
  };
}
