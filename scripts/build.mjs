// `npm run build` has turbo build every package. Turbo calls it again for the root package, whose build is the bundle.
import { runTasks } from "./workspace.mjs";

if (process.env.TURBO_HASH) await import("./bundle.mjs");
else runTasks(["build"]);
