import { commands } from "./commands/index.ts";
import { start } from "./quick/start.ts";

start(commands);
