// For the command, and no promise to anyone else. It is all that `nav` needs of the harness, so that starts quickly.
export { locate, tookAs } from "../features/code/targets.ts";
export { navigatorForModel } from "../features/exit/hidden-files.ts";
