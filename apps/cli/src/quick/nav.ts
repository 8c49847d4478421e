import nav from "../commands/nav/index.ts";
import { startAlone } from "./start.ts";

startAlone({ nav });
