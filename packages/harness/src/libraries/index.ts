// For the command, and no promise to anyone else. It is all that `run` needs of the harness, so that starts quickly.
export { followUpFix } from "../features/output/fixes.ts";
export type { WiredLibraries } from "./libraries.ts";
export { openLibraries } from "./open.ts";
