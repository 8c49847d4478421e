export type { Exchange, Exchanged, RemoteLine, RemoteStore, SyncTarget } from "./remote.ts";
export { type Synced, type SyncOptions, syncLogs } from "./sync.ts";
