import { runHook } from "@x/host-kit/hooks";
import { codexHooks } from "./codex-hooks.ts";

void runHook(codexHooks);
