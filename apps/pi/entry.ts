// The file that Pi loads, copied to dist/bin/. Only a `.ts` entry is sure to get the running Pi's own modules and not
// a second copy from a nearby node_modules. Pi compiles this file, so it stays tiny; the rest loads natively.
import * as sdk from "@earendil-works/pi-coding-agent";
import * as tui from "@earendil-works/pi-tui";
import { createExtension } from "./pi.js";

export default createExtension({ sdk, tui });
