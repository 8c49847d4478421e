// The build that makes `npm pack` and an install from a git URL work. pnpm's own install must not start it again, so
// under pnpm it runs as `prepack`.
import { runTasks } from "./workspace.mjs";

const insidePnpm = process.env.WAYMARK_SETUP || process.env.npm_config_user_agent?.startsWith("pnpm/");

if (!insidePnpm || process.env.npm_lifecycle_event === "prepack") runTasks(["waymark#build"], { quiet: true });
