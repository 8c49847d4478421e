import { WaymarkError } from "@x/core";
import type { Synced } from "@x/core/sync";
import type { WiredLibraries } from "../libraries/libraries.ts";

/** Syncs of one harness take turns, or each would fetch the same lines. */
const latest = new WeakMap<WiredLibraries, Promise<unknown>>();

async function syncNow(libraries: WiredLibraries): Promise<Synced> {
  const { sync: target, storage } = libraries.options;
  if (!target) throw new WaymarkError("usage", "This harness was made without the `sync` option.");
  if (storage?.memory || storage?.decisions) {
    throw new WaymarkError(
      "usage",
      "`sync` replicates the logs in the home, so it cannot be used with a `storage` for them.",
    );
  }
  const { syncLogs } = await import("@x/core/sync");
  const erasedFrom = new Set<string>();
  const synced = await syncLogs(libraries.workspace, target, { onErased: (log) => erasedFrom.add(log) });
  if (synced.erased === 0) return synced;
  // An erasure that was made elsewhere must also reach what only this machine has, and that may be in the database too.
  const { eraseAfterMerge } = await import("./sharing.ts");
  await eraseAfterMerge(libraries, [...erasedFrom]);
  const more = await syncNow(libraries);
  return {
    sent: synced.sent + more.sent,
    received: synced.received + more.received,
    erased: synced.erased + more.erased,
    roundTrips: synced.roundTrips + more.roundTrips,
  };
}

export function sync(libraries: WiredLibraries): Promise<Synced> {
  const next = Promise.allSettled([latest.get(libraries)]).then(() => syncNow(libraries));
  latest.set(libraries, next);
  return next;
}

/** For the lifecycle, which goes on with what is here if there is no store, and leaves syncing to a child's parent. */
export async function syncIfSet({
  libraries,
  isChild,
}: {
  libraries: WiredLibraries;
  isChild?: boolean;
}): Promise<void> {
  if (libraries.options.sync && !isChild) await sync(libraries);
}
