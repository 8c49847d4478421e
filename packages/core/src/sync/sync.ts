import { join } from "node:path";
import { describeError, WaymarkError } from "../errors.ts";
import { fileState } from "../files/state.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { applyLines, changesIn, fileOf, type Offsets } from "./logs.ts";
import type { RemoteLine, SyncTarget } from "./remote.ts";

/** What one sync did, in lines of logs. */
export interface Synced {
  sent: number;
  received: number;
  /** Of those received, how many were erasures. */
  erased: number;
  roundTrips: number;
}

/** Options of `syncLogs`. */
export interface SyncOptions {
  /** Called with a log's path for each line that another machine has erased from it. */
  onErased?(log: string): void;
}

/** Losing it costs one full exchange, since a line that comes twice counts once. */
interface Progress {
  position: number;
  offsets: Offsets;
}

const BATCH = 2000;
const nameOf = ({ project, log, key, line }: RemoteLine): string => `${project} ${log} ${key} ${line === null}`;

function receive(workspace: Workspace, lines: readonly RemoteLine[], offsets: Offsets): void {
  const byFile = new Map<string, RemoteLine[]>();
  for (const line of lines) {
    const file = fileOf(workspace, line);
    if (file)
      byFile
        .set(file, byFile.get(file) ?? [])
        .get(file)
        ?.push(line);
  }
  for (const [file, own] of byFile) applyLines(file, own, offsets);
}

/**
 * Sends what is new in memory, decisions, notebooks and handoffs, and fetches what others have sent. Once it resolves,
 * the store has all that was written here before it began. If it rejects, nothing is lost, and the next sync goes on.
 */
export async function syncLogs(workspace: Workspace, target: SyncTarget, options: SyncOptions = {}): Promise<Synced> {
  const { remote, user, project } = target;
  if (!user || !project) throw new WaymarkError("usage", "A sync needs the names of a user and of a project.");
  const storage = fileState<Progress>(join(workspace.stateDir, "cache", "sync"), JSON.stringify([user, project]));
  const { position: start = 0, offsets = {} } = storage.read() ?? {};
  const outgoing = changesIn(workspace, project, offsets);
  const ours = new Set(outgoing.map(nameOf));
  const synced: Synced = { sent: outgoing.length, received: 0, erased: 0, roundTrips: 0 };
  let after = start;
  for (let isDone = false; !isDone; ) {
    const lines = outgoing.slice(synced.roundTrips * BATCH, (synced.roundTrips + 1) * BATCH);
    const answer = await remote.exchange({ user, project, after, lines, limit: BATCH }).catch((cause) => {
      throw new WaymarkError("unavailable", `The remote store could not be reached: ${describeError(cause)}`, {
        hint: "Everything is kept here, and is sent by the next sync.",
        cause,
      });
    });
    if (answer.position < after) {
      storage.write({ position: 0, offsets: {} });
      return syncLogs(workspace, target, options);
    }
    const incoming = answer.lines.filter((line) => !ours.has(nameOf(line)));
    receive(workspace, incoming, offsets);
    for (const { log, line } of incoming) if (line === null) options.onErased?.(log);
    synced.roundTrips += 1;
    synced.received += incoming.length;
    synced.erased += incoming.filter(({ line }) => line === null).length;
    after = answer.position;
    isDone = synced.roundTrips * BATCH >= outgoing.length && answer.lines.length < BATCH;
  }
  if (after !== start || outgoing.length > 0) storage.write({ position: after, offsets });
  return synced;
}
