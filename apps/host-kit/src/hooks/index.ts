// For a host that runs a command for each event, with JSON on stdin and stdout.
export { filesToTrust, linesToWrite } from "../changes.ts";
export type { Listener } from "../relay/listen.ts";
export { type HookEvent, malformed } from "./event.ts";
export type { HookCall, HookHost } from "./hook-host.ts";
export { startLearner } from "./learner.ts";
export { replyFor, textFor } from "./reply.ts";
export { runHook } from "./run.ts";
export { serveHooks } from "./serve.ts";
export { inheritPages, standingOnly, startContext, startSubagent } from "./start.ts";
export { harnessOf, noteOf, sharedOptions, type Thread, type ThreadNote } from "./thread.ts";
