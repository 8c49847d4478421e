export type { Exchange, Exchanged, RemoteLine, RemoteStore, SyncTarget } from "./remote.ts";
export { type Synced, syncLogs } from "./sync.ts";
