import { claudeAdapter } from "@x/claude";
import { codexAdapter } from "@x/codex";
import type { Env } from "@x/core";
import type { LentModel } from "@x/harness";
import type { HostAdapter } from "@x/host-kit";
import { piAdapter } from "@x/pi";

/** Every host that Waymark can be installed in. */
export const ADAPTERS: readonly HostAdapter[] = [piAdapter, codexAdapter, claudeAdapter];

/** The models of the hosts that are on this machine. */
export function lentModels(env: Env): LentModel[] {
  return ADAPTERS.flatMap((host) => host.lendModel(env) ?? []);
}
