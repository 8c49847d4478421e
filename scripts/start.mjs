// `npm start -- ARGS…`: builds what is missing, then becomes the command in the caller's folder.
import { runTasks } from "./workspace.mjs";

runTasks(["waymark#build"], { quiet: true });
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/bin/waymark.cjs");
