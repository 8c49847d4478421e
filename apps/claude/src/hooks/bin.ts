import { runHook } from "@x/host-kit/hooks";
import { claudeHooks } from "./claude-hooks.ts";

void runHook(claudeHooks);
