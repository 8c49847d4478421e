// `node scripts/tasks.mjs TASK…`: installs what is missing, then runs those tasks of turbo.json.
import { runTasks } from "./workspace.mjs";

runTasks(process.argv.slice(2));
