// What the adapters share. The hook runner has an entry of its own, `hooks`, so that a hook loads nothing else.
export type { Caller, CheckRequest, ClientDialect, HostAdapter, InstallRequest } from "./adapter.ts";
export { type Change, filesToTrust, linesToWrite } from "./changes.ts";
export { findingsOf } from "./install/findings.ts";
export { deleteSteps, type Step } from "./install/plan.ts";
export {
  below,
  type Files,
  holds,
  json,
  launcherText,
  ownsFolder,
  pluginCode,
  programFiles,
  skillFiles,
  starter,
  writeSteps,
} from "./install/plugin-files.ts";
export { INSTRUCTIONS, jsonLines, lendModel } from "./lend-model.ts";
export { type HostProgram, hostProgram } from "./program.ts";
export { relayScript } from "./relay/script.ts";
