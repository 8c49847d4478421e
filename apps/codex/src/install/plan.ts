// Codex's settings are changed only by Codex's own commands, which keep the user's other entries and comments.
import type { Env } from "@x/core";
import { deleteSteps, holds, type InstallRequest, ownsFolder, type Step, writeSteps } from "@x/host-kit";
import { MARKETPLACE, PLUGIN, placesOf } from "../places.ts";
import { codex } from "../program.ts";
import { withAppServer } from "./app-server.ts";
import { marketplaceFiles } from "./files.ts";
import { findInstallation, namedInSettings } from "./find.ts";

type Table = Record<string, object | undefined>;

const IN_MARKETPLACE = [".agents", "code", "plugin", "waymark", "waymark.cmd"];

/** What makes Codex load the Waymark in `packageDir`. It grants no trust and adds no rule. */
export async function planInstall({ packageDir, env }: InstallRequest): Promise<Step[]> {
  codex.need(env);
  const places = placesOf(env);
  const { all, plugin } = await marketplaceFiles(packageDir, places, env);
  const write = writeSteps(places.marketplace, all, IN_MARKETPLACE);
  const { named, copy } = findInstallation(env);
  return [
    ...write,
    ...(named.marketplace ? [] : [codex.step(["plugin", "marketplace", "add", places.marketplace], env)]),
    ...(copy?.enabled && holds(copy.dir, plugin) ? [] : [codex.step(["plugin", "add", PLUGIN], env)]),
  ];
}

/** `codex plugin remove` leaves the trust in a plugin's hooks behind. */
function forgetTrust(env: Env): Promise<unknown> {
  return withAppServer(env, async (ask) => {
    type Layer = { name: { type: string }; config: { hooks?: Table } };
    const { layers } = await ask<{ layers: Layer[] }>("config/read", { includeLayers: true });
    const hooks = layers.find(({ name }) => name.type === "user")?.config.hooks ?? {};
    const keys = Object.keys(hooks.state ?? {});
    const ours = keys.filter((key) => key.startsWith(`${PLUGIN}:`));
    const emptied = Object.keys(hooks).length > 1 ? "hooks.state" : "hooks";
    const paths = ours.length < keys.length ? ours.map((key) => `hooks.state.${JSON.stringify(key)}`) : [emptied];
    return ask("config/batchWrite", {
      edits: paths.map((keyPath) => ({ keyPath, mergeStrategy: "replace", value: null })),
    });
  });
}

/** What takes Waymark out of Codex. Waymark's own home is not touched. */
export function planUninstall({ env }: InstallRequest): Step[] {
  const places = placesOf(env);
  const named = namedInSettings(env);
  const folders = ownsFolder(places.marketplace, IN_MARKETPLACE) ? [places.marketplace, places.data] : [places.data];
  return [
    ...(named.plugin ? [codex.step(["plugin", "remove", PLUGIN], env)] : []),
    ...(named.marketplace ? [codex.step(["plugin", "marketplace", "remove", MARKETPLACE], env)] : []),
    ...(named.trust ? [{ text: "have Codex forget its trust in Waymark's hooks", run: () => forgetTrust(env) }] : []),
    ...deleteSteps(folders),
  ];
}
