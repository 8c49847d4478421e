export { askStore, unreachable } from "./ask.ts";
export { eraseReplica, keyOfUser, predatesErasure } from "./erased-user.ts";
export type { Exchange, Exchanged, RemoteLine, RemoteStore, SyncTarget } from "./remote.ts";
export { type Synced, type SyncOptions, syncLogs } from "./sync.ts";
