// What can be told from a program's words alone. Unlike `shell`, this entry loads no parser.
export { among, exact, programName } from "../shell/arg.ts";
export { launchOf } from "../shell/launchers.ts";
