// A person's answers can be taken back exactly: the fold then leaves their events out.
import { WaymarkError } from "@x/core";
import { shortId } from "../record/record.ts";
import type { Store } from "../store/store.ts";

/** What some verdicts wrote: by each record's id, the ids of its events. */
export type Receipt = Record<string, string[]>;

/** Runs `work`, and notes the events that a person's verdicts add meanwhile. */
export async function withReceipt(store: Store, work: () => Promise<void>): Promise<Receipt> {
  const counts = new Map([...store.entries()].map(([id, { events }]) => [id, events.length]));
  await work();
  const receipt: Receipt = {};
  for (const [id, { events }] of store.entries()) {
    const added = events.slice(counts.get(id)).filter(({ by }) => by === "person");
    if (added.length > 0) receipt[id] = added.map((event) => event.id);
  }
  return receipt;
}

/** Throws `refused`, and changes nothing, if a later event of one of the records may rest on these. */
export function undo(store: Store, receipt: Receipt): void {
  for (const [id, ours] of Object.entries(receipt)) {
    const events = store.entries().get(id)?.events ?? [];
    const undone = events.flatMap((event) => (event.type === "undone" ? [event.id, ...event.events] : []));
    const standing = events.filter((event) => !undone.includes(event.id) && event.type !== "reinforced");
    const first = events.findIndex((event) => ours.includes(event.id));
    const isLatest = standing.every((event) => ours.includes(event.id) || events.indexOf(event) < first);
    if (first < 0 || !isLatest || ours.some((event) => undone.includes(event))) {
      throw new WaymarkError("refused", `${shortId(id)} has changed since, so nothing was undone.`);
    }
  }
  store.append(Object.entries(receipt).map(([record, events]) => ({ type: "undone", record, by: "person", events })));
}
