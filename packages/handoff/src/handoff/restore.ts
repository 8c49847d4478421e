import type { Notebook } from "../notebook/notebook.ts";
import { nameBeside } from "../notebook/pages.ts";
import type { Handoff } from "./handoff.ts";

/** What resuming did to the notebook, by page name. */
export interface Restored {
  restored: string[];
  /** Pages that the task has rewritten since the handoff, and that were left alone. */
  kept: string[];
  /** New names of the task's own pages that made way for the handoff's. */
  setAside: string[];
}

/** Copies a handoff's pages and topic into the notebook of `task`, losing no text on either side. */
export function restorePages(handoff: Handoff, notebook: Notebook, task: string): Restored {
  const present = new Map(notebook.pages().map((page) => [page.name, page]));
  const taken = new Set([...present.keys(), ...handoff.pages.map((page) => page.name)]);
  const continuing = handoff.task === task || handoff.resumedBy.includes(task);
  const result: Restored = { restored: [], kept: [], setAside: [] };
  for (const page of handoff.pages) {
    const own = present.get(page.name);
    if (own?.text === page.text) continue;
    if (own && continuing) {
      result.kept.push(page.name);
      continue;
    }
    if (own) {
      const name = nameBeside(page.name, taken);
      taken.add(name);
      notebook.restore([{ ...own, name }]);
      result.setAside.push(name);
    }
    notebook.restore([page]);
    result.restored.push(page.name);
  }
  if (handoff.topic && !notebook.topic()) notebook.setTopic(handoff.topic.name, handoff.topic.by);
  return result;
}
