import { WaymarkError } from "../errors.ts";
import { fileState } from "../files/state.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { askStore } from "./ask.ts";
import { eraseReplica, knownErasure, noteErasure, predatesErasure, progressDir } from "./erased-user.ts";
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
  /** Makes no round trip unless there is something to send. */
  onlyToSend?: boolean;
  /** The home holds nothing but this user's data, so all of it goes if they are erased. */
  ownsHome?: boolean;
}

/** Losing it costs one full exchange, since a line that comes twice counts once. */
interface Progress {
  position: number;
  stamp?: string | null;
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
 * Sends what is new in the replicated logs, and fetches what others have sent. Once it resolves, the store has all that
 * was written here before it began. If it rejects, nothing is lost, and the next sync goes on.
 */
export async function syncLogs(workspace: Workspace, target: SyncTarget, options: SyncOptions = {}): Promise<Synced> {
  const { remote, user, project, timeoutMs } = target;
  if (!user || !project) throw new WaymarkError("usage", "A sync needs the names of a user and of a project.");
  const { home, stateDir } = workspace;
  const storage = fileState<Progress>(progressDir(stateDir), JSON.stringify([user, project]));
  const start = storage.read() ?? { position: 0, offsets: {} };
  const { offsets = {} } = start;
  const erasedAt = knownErasure(home);
  const outgoing = changesIn(workspace, project, offsets);
  const synced: Synced = { sent: outgoing.length, received: 0, erased: 0, roundTrips: 0 };
  if (options.onlyToSend && outgoing.length === 0) return synced;
  const ours = new Set(outgoing.map(nameOf));
  let { position: after = 0, stamp } = start;
  for (let isDone = false; !isDone; ) {
    const lines = outgoing.slice(synced.roundTrips * BATCH, (synced.roundTrips + 1) * BATCH);
    const request = { user, project, after, stamp, erasedAt, lines, limit: BATCH };
    const answer = await askStore(remote.exchange(request), timeoutMs);
    const again = (): Promise<Synced> => syncLogs(workspace, target, { ...options, onlyToSend: false });
    // The user was erased here while the answer was on its way, so what it holds must not be written.
    if (knownErasure(home) !== erasedAt) return again();
    if (answer.erasedAt && answer.erasedAt !== erasedAt) {
      if (predatesErasure(home, answer.erasedAt)) eraseReplica(home, { ownsHome: options.ownsHome });
      noteErasure(home, answer.erasedAt);
      return again();
    }
    if (answer.position < after) {
      storage.write({ position: 0, offsets: {} });
      return again();
    }
    const incoming = answer.lines.filter((line) => !ours.has(nameOf(line)));
    receive(workspace, incoming, offsets);
    for (const { log, line } of incoming) if (line === null) options.onErased?.(log);
    synced.roundTrips += 1;
    synced.received += incoming.length;
    synced.erased += incoming.filter(({ line }) => line === null).length;
    ({ position: after, stamp } = answer);
    isDone = synced.roundTrips * BATCH >= outgoing.length && answer.lines.length < BATCH;
  }
  if (after !== start.position || outgoing.length > 0) storage.write({ position: after, stamp, offsets });
  return synced;
}
