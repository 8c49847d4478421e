// `npm start -- ARGS…`: builds what is missing, then becomes the command in the caller's folder.
import { buildCommand } from "./workspace.mjs";

buildCommand();
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/bin/waymark.cjs");
