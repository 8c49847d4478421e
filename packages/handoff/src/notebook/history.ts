// Puts a notebook's events in one order, and says what each was built on, whatever order a replica got them in.
import type { LogEvent } from "@x/core";
import type { NotebookEntry } from "./entries.ts";

/**
 * A notebook entry in a file. `parents` are the latest events of the page that its writer saw. An event with no `order`
 * is an earlier release's, and its one parent is the latest event of the whole notebook.
 */
export type NotebookEvent = LogEvent &
  NotebookEntry & {
    /** Its time in microseconds, or just after all that its writer saw if that is later. */
    order?: number;
    /** For a discard, earlier events of the page that another page is still made of. */
    spares?: string[];
  };

/** An event in its place. */
export interface Step {
  event: NotebookEvent;
  order: number;
  /** The steps of the same page that it replaces or adds to. */
  follows: Step[];
}

export const pageOf = (event: NotebookEvent): string | undefined => ("page" in event ? event.page : undefined);

export const orderAt = (at: string): number => Date.parse(at) * 1000;

function ordersOf(byId: ReadonlyMap<string, NotebookEvent>): Map<NotebookEvent, number> {
  const orders = new Map<NotebookEvent, number>();
  for (const event of byId.values()) {
    const chain = new Set<NotebookEvent>();
    let ancestor: NotebookEvent | undefined = event;
    while (ancestor && !orders.has(ancestor) && !chain.has(ancestor)) {
      chain.add(ancestor);
      ancestor = ancestor.order === undefined ? byId.get(ancestor.parents[0] ?? "") : undefined;
    }
    let order = (ancestor && orders.get(ancestor)) ?? 0;
    for (const each of [...chain].reverse()) {
      order = each.order ?? Math.max(orderAt(each.at), order + 1);
      orders.set(each, order);
    }
  }
  return orders;
}

/** The step of its own page that an earlier release's event came after. `placed` are the steps before it. */
function earlierStep(event: NotebookEvent, placed: ReadonlyMap<string, Step>): Step | undefined {
  const isSamePage = (step: Step): boolean => pageOf(step.event) === pageOf(event);
  let [parent] = event.parents;
  for (let count = 0; parent !== undefined && count <= placed.size; count++) {
    const step = placed.get(parent);
    // A parent on a damaged line hides what the writer saw, which was most likely everything.
    if (!step) return [...placed.values()].findLast(isSamePage);
    if (isSamePage(step)) return step;
    [parent] = step.event.parents;
  }
  return undefined;
}

/** The events as steps, oldest first. */
export function historyOf(events: readonly NotebookEvent[]): Step[] {
  const orders = ordersOf(new Map(events.map((event) => [event.id, event])));
  const steps = [...orders].map(([event, order]): Step => ({ event, order, follows: [] }));
  steps.sort((a, b) => a.order - b.order || (a.event.id < b.event.id ? -1 : 1));
  const placed = new Map<string, Step>();
  for (const step of steps) {
    const { event } = step;
    const follows =
      event.order === undefined ? [earlierStep(event, placed)] : event.parents.map((id) => placed.get(id));
    step.follows = follows.filter((earlier) => earlier !== undefined);
    placed.set(event.id, step);
  }
  return steps;
}

/** These steps and all that they were built on, back to the last discard. */
export function withAncestors(steps: readonly Step[]): Set<Step> {
  const found = new Set(steps);
  for (const step of found) {
    if (step.event.type !== "discarded") for (const earlier of step.follows) found.add(earlier);
  }
  return found;
}
