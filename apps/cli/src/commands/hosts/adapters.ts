import { claudeAdapter } from "@x/claude";
import { codexAdapter } from "@x/codex";
import type { HostAdapter } from "@x/host-kit";
import { piAdapter } from "@x/pi";

/** Every host that Waymark can be installed in. */
export const ADAPTERS: readonly HostAdapter[] = [piAdapter, codexAdapter, claudeAdapter];
