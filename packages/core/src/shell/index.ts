// One model of a shell command, for Waymark's own libraries. It is not a public entry, and may change in any release.
export { type Arg, among, exact, programName } from "./arg.ts";
export type { Assignment, Call, Launch, OutputUse, ParsedCommand, Redirect, Wrapper } from "./call.ts";
export { launchOf } from "./launchers.ts";
export { type Options, parseOptions } from "./options.ts";
export { findOwnCommand, isShellText, isWaymark, type OwnCommand, type OwnEffect } from "./own-commands.ts";
export { type ParseOptions, parseCommand } from "./parse.ts";
export { exists, globPattern, pathsOf } from "./paths.ts";
export { pathFrom } from "./place.ts";
export { asBash } from "./powershell.ts";
