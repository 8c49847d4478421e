import run from "../commands/output/run.ts";
import { startAlone } from "./start.ts";

startAlone({ run });
