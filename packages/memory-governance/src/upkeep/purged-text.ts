// A tombstone has a fingerprint of each wording, by which the text is erased from the stores that are not memory's.
import { join } from "node:path";
import {
  type Erased,
  eraseEverywhere,
  fileState,
  type Passages,
  passagesFrom,
  type StateStorage,
} from "@x/core/internal";
import { isLive } from "../record/record.ts";
import type { MemoryEvent } from "../store/events.ts";
import type { MemoryLog, Store } from "../store/store.ts";

type Tombstone = MemoryEvent & { type: "purged" };

const tombstonesIn = ({ log }: MemoryLog): Tombstone[] => log.read().events.filter((event) => event.type === "purged");

/** Words that a record in force has are left out, since a person has kept them or added them again. */
function textOf(store: Store, tombstones: readonly Tombstone[]): Passages {
  const all = passagesFrom([...new Set(tombstones.flatMap(({ fingerprints = [] }) => fingerprints))]);
  if (all.fingerprints.length === 0) return all;
  const kept = store.records().filter((record) => isLive(record) && all.holds(record.claim));
  const isKept = (fingerprint: string): boolean => kept.some(({ claim }) => passagesFrom([fingerprint]).holds(claim));
  return passagesFrom(all.fingerprints.filter((fingerprint) => !isKept(fingerprint)));
}

const latest = new WeakMap<Store, { records: unknown; since: string; passages: Passages }>();

/** The text of purged records. A conversation asks before each request, so the answer is kept until a log changes. */
export function purgedText(store: Store, since = ""): Passages {
  const records = store.records();
  const known = latest.get(store);
  if (known?.records === records && known.since === since) return known.passages;
  const tombstones = [store.project, store.global].flatMap(tombstonesIn).filter(({ at }) => at >= since);
  const passages = textOf(store, tombstones);
  latest.set(store, { records, since, passages });
  return passages;
}

/** The ids of the records whose purge has been carried through this machine's stores. */
function finishedIn(ledger: MemoryLog): StateStorage<string[]> | undefined {
  const dir = ledger.forReading();
  return dir ? fileState(join(dir, "cache"), "purges") : undefined;
}

/** Carries a purge through every other store. */
export function eraseElsewhere(store: Store, ledger: MemoryLog, ids: readonly string[], passages: Passages): Erased {
  const { workspace } = store.options;
  if (!workspace) return { files: [], remaining: [] };
  const erased = eraseEverywhere(workspace, { ids, passages, isGlobal: ledger === store.global });
  const finished = finishedIn(ledger);
  finished?.write([...(finished.read() ?? []), ...ids]);
  return erased;
}

/** Finishes the purges that were made on another machine, or were cut short here. */
export function finishPurges(store: Store): void {
  for (const ledger of [store.project, store.global]) {
    const finished = new Set(finishedIn(ledger)?.read());
    const open = tombstonesIn(ledger).filter(({ record, fingerprints }) => fingerprints && !finished.has(record));
    const ids = open.map(({ record }) => record);
    if (ids.length > 0) eraseElsewhere(store, ledger, ids, textOf(store, open));
  }
}
