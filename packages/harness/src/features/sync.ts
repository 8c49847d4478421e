// When a harness syncs, and how long anyone waits for that. Only a conversation's start and its close wait at all.
import { describeError, WaymarkError, withDeadline } from "@x/core/internal";
import type { RemoteStore, Synced, SyncTarget } from "@x/core/sync";
import { type Report, reporterFor } from "../events.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { projectOf, userOf } from "../libraries/tenant.ts";

const START_WAIT_MS = 3000;
/** After a wait that came to nothing, nobody waits for that store for this long, unless it answers. */
const REST_MS = 10_000;
/** How often a server looks for users who were erased through another. */
const SWEEP_MS = 60_000;

/** A conversation, as syncing sees it. */
interface Syncer {
  libraries: WiredLibraries;
  host: { report: Report };
  notify(message: string): void;
  /** A child leaves syncing to its parent. */
  isChild?: boolean;
}

/** A sync that has not begun. Whoever asks for one meanwhile shares it. */
interface Waiting {
  done: Promise<Synced>;
  mustFetch: boolean;
}

/** What this process knows of one store. */
interface Traffic {
  /** The syncs of one state folder take turns, or each would fetch the same lines. */
  queues: Map<string, { last: Promise<unknown>; waiting?: Waiting }>;
  restsUntil: number;
  /** By the home that holds the tenants. */
  sweptAt: Map<string, number>;
}

const traffic = new WeakMap<RemoteStore, Traffic>();

function trafficOf(remote: RemoteStore): Traffic {
  const known = traffic.get(remote) ?? { queues: new Map(), restsUntil: 0, sweptAt: new Map() };
  traffic.set(remote, known);
  return known;
}

function targetOf({ options }: WiredLibraries): SyncTarget {
  const { sync: given, storage } = options;
  if (!given) throw new WaymarkError("usage", "This harness was made without the `sync` option.");
  if (storage?.memory || storage?.decisions) {
    throw new WaymarkError(
      "usage",
      "`sync` replicates the logs in the home, so it cannot be used with a `storage` for them.",
    );
  }
  return { ...given, user: userOf(options) ?? "", project: projectOf(options) ?? "" };
}

/** A user who never comes back to this server would otherwise leave their files here. */
async function sweepIfDue({ settingsFrom, options }: WiredLibraries, { remote }: SyncTarget): Promise<void> {
  const { sweptAt } = trafficOf(remote);
  const { home } = settingsFrom;
  if (options.tenant === undefined || Date.now() - (sweptAt.get(home) ?? 0) < SWEEP_MS) return;
  sweptAt.set(home, Date.now());
  const { removeErasedTenants } = await import("./erase-tenant.ts");
  await removeErasedTenants({ home, remote });
}

async function syncNow(libraries: WiredLibraries, target: SyncTarget, mustFetch: boolean): Promise<Synced> {
  const { syncLogs } = await import("@x/core/sync");
  const erasedFrom = new Set<string>();
  const synced = await syncLogs(libraries.workspace, target, {
    onlyToSend: !mustFetch,
    ownsHome: libraries.options.tenant !== undefined,
    onErased: (log) => erasedFrom.add(log),
  });
  if (synced.roundTrips > 0) trafficOf(target.remote).restsUntil = 0;
  // A sweep that fails is made again a minute later.
  sweepIfDue(libraries, target).catch(() => {});
  if (synced.erased === 0) return synced;
  // An erasure that was made elsewhere must also reach what only this machine has, and that may be in the database too.
  const { eraseAfterMerge } = await import("./sharing.ts");
  await eraseAfterMerge(libraries, [...erasedFrom]);
  const more = await syncNow(libraries, target, false);
  return {
    sent: synced.sent + more.sent,
    received: synced.received + more.received,
    erased: synced.erased + more.erased,
    roundTrips: synced.roundTrips + more.roundTrips,
  };
}

async function reported(work: () => Promise<Synced>, report: Report): Promise<Synced> {
  const began = performance.now();
  try {
    const synced = await work();
    if (synced.roundTrips > 0) report({ type: "sync", ...synced }, performance.now() - began);
    return synced;
  } catch (error) {
    report({ type: "sync", error: describeError(error) }, performance.now() - began);
    throw error;
  }
}

/** Gives a sync that begins after this call. Without `mustFetch`, it makes no round trip unless there is something to send. */
async function queueSync(libraries: WiredLibraries, mustFetch: boolean, report: Report): Promise<Synced> {
  const target = targetOf(libraries);
  const { queues } = trafficOf(target.remote);
  const { stateDir } = libraries.workspace;
  const queue = queues.get(stateDir) ?? { last: Promise.resolve() };
  queues.set(stateDir, queue);
  if (queue.waiting) {
    queue.waiting.mustFetch ||= mustFetch;
    return queue.waiting.done;
  }
  const done = queue.last.then(() => {
    queue.waiting = undefined;
    return reported(() => syncNow(libraries, target, waiting.mustFetch), report);
  });
  const waiting: Waiting = { done, mustFetch };
  const last: Promise<unknown> = Promise.allSettled([done]).then(() => queue.last === last && queues.delete(stateDir));
  Object.assign(queue, { last, waiting });
  return done;
}

export function sync(libraries: WiredLibraries): Promise<Synced> {
  return queueSync(libraries, true, reporterFor(libraries.options));
}

/** Waits for a sync, unless the store has just kept someone waiting in vain. A failure is a notice. */
async function waitFor(syncer: Syncer, mustFetch: boolean, ms: number, signal?: AbortSignal): Promise<void> {
  const { libraries, isChild, host, notify } = syncer;
  if (!libraries.options.sync || isChild) return;
  const known = trafficOf(libraries.options.sync.remote);
  const { unreachable } = await import("@x/core/sync");
  const isResting = Date.now() < known.restsUntil;
  function giveUp(): Error {
    if (!isResting) known.restsUntil = Date.now() + REST_MS;
    return unreachable(isResting ? "it did not answer a moment ago" : `no answer in ${ms} ms`);
  }
  try {
    await withDeadline(queueSync(libraries, mustFetch, host.report), isResting ? 0 : ms, giveUp, signal);
  } catch (error) {
    signal?.throwIfAborted();
    notify(describeError(error));
  }
}

/** At a conversation's start. It goes on with what is here if the store is slow. Only an abort throws. */
export function fetchNews(syncer: Syncer, signal?: AbortSignal): Promise<void> {
  return waitFor(syncer, true, syncer.libraries.options.sync?.waitMs ?? START_WAIT_MS, signal);
}

/** Starts to send what is new, and does not wait. What fails to go is sent, or reported, at the close. */
export function sendNews({ libraries, isChild, host }: Omit<Syncer, "notify">): void {
  if (!libraries.options.sync || isChild) return;
  setImmediate(() => queueSync(libraries, false, host.report).catch(() => {}));
}

/** At a close: waits until what is new has been sent, for twice as long as a start does, since a sync may be under way. */
export function flushNews(syncer: Syncer): Promise<void> {
  return waitFor(syncer, false, 2 * (syncer.libraries.options.sync?.waitMs ?? START_WAIT_MS));
}
