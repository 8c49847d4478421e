/** One line of a log. `key` is a hash of its text, and `line` is `null` once it has been erased. */
export interface RemoteLine {
  /** A project's name, or "" for what holds in all of a user's projects. */
  project: string;
  /** The log's path, such as `memory/events.jsonl`. */
  log: string;
  key: string;
  line: string | null;
}

/** One round trip's request. */
export interface Exchange {
  user: string;
  project: string;
  /** The `position` of the last answer, or 0. */
  after: number;
  /** The `stamp` of that answer. */
  stamp?: string | null;
  /** The last erasure of this user that the replica has carried out. */
  erasedAt?: string;
  /** Lines to add or to erase. Adding one that is there changes nothing, and an erased line stays erased. */
  lines: readonly RemoteLine[];
  /** The most lines to give back. */
  limit: number;
}

/** Its answer. */
export interface Exchanged {
  /** What has changed since `after`, in order, for this project and for all. It may repeat what was just sent. */
  lines: RemoteLine[];
  /** Where to go on from. It is below `after` only if the store has lost data, as after restoring a backup. */
  position: number;
  /** Names the write that reached `position`. A store that is sent a stamp which it does not have answers with position 0. */
  stamp?: string | null;
  /** The user was erased at this ISO time, and the request did not know it. Nothing was stored. */
  erasedAt?: string;
}

/** A store that several machines share. */
export interface RemoteStore {
  /** Stores `lines` durably and gives what is new, in one step. */
  exchange(request: Exchange): Promise<Exchanged>;
  /** Deletes all of a user's lines, and gives the ISO time that `exchange` answers with from now on. */
  erase?(user: string): Promise<string>;
  /** Each user who has been erased, by `keyOfUser`, with that time. */
  erasures?(): Promise<Array<{ user: string; at: string }>>;
}

/** Where a repository's state is replicated. */
export interface SyncTarget {
  remote: RemoteStore;
  user: string;
  /** The same on every machine, which a clone's own id is not. */
  project: string;
  /** How long one round trip may take, in milliseconds: 10,000 by default. */
  timeoutMs?: number;
}
