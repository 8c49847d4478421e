// Codex's settings are changed only by Codex's own commands, which keep the user's other entries and comments.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { type Env, shellQuote, WaymarkError } from "@x/core";
import { MARKETPLACE, PLUGIN, type Places, placesOf } from "../places.ts";
import { needCodex, runCodex } from "../program.ts";
import { withAppServer } from "./app-server.ts";
import { holds, marketplaceFiles, pluginFiles, replaceFolder } from "./files.ts";
import { findInstallation, namedInSettings } from "./find.ts";

/** Steps that can be shown before they are taken. With none, there is nothing to do. */
export type CodexPlan = Array<{ text: string; run(): unknown }>;

type Step = CodexPlan[number];
type Table = Record<string, object | undefined>;

const codexStep = (env: Env, ...args: string[]): Step => ({
  text: ["codex", ...args].map(shellQuote).join(" "),
  run: () => runCodex(args, env),
});

/** The marketplace's folder is replaced and deleted whole, so it must not be something else of that name. */
function isOurs({ marketplace }: Places): boolean {
  const own = [".agents", "plugin", "waymark", "waymark.cmd", ".DS_Store"];
  return !existsSync(marketplace) || readdirSync(marketplace).every((name) => own.includes(name));
}

/** What makes Codex load the Waymark in `packageDir`. It grants no trust and adds no rule. */
export async function planCodexInstall(packageDir: string, env: Env): Promise<CodexPlan> {
  needCodex(env);
  const places = placesOf(env);
  if (!isOurs(places)) {
    throw new WaymarkError("refused", `${places.marketplace} holds files that are not the plugin's.`, {
      hint: "Move them, then try again. Nothing was changed.",
    });
  }
  const plugin = await pluginFiles(packageDir, places, env);
  const files = marketplaceFiles(plugin, places);
  const { named, copy } = findInstallation(env);
  const write = {
    text: `write the plugin to ${places.marketplace}`,
    run: () => replaceFolder(places.marketplace, files),
  };
  return [
    ...(holds(places.marketplace, files) ? [] : [write]),
    ...(named.marketplace ? [] : [codexStep(env, "plugin", "marketplace", "add", places.marketplace)]),
    ...(copy?.enabled && holds(copy.dir, plugin) ? [] : [codexStep(env, "plugin", "add", PLUGIN)]),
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
export function planCodexUninstall(env: Env): CodexPlan {
  const places = placesOf(env);
  const named = namedInSettings(env);
  const folders = [...(isOurs(places) ? [places.marketplace] : []), places.data].filter(existsSync);
  return [
    ...(named.plugin ? [codexStep(env, "plugin", "remove", PLUGIN)] : []),
    ...(named.marketplace ? [codexStep(env, "plugin", "marketplace", "remove", MARKETPLACE)] : []),
    ...(named.trust ? [{ text: "have Codex forget its trust in Waymark's hooks", run: () => forgetTrust(env) }] : []),
    ...folders.map((dir) => ({ text: `delete ${dir}`, run: () => rmSync(dir, { recursive: true, force: true }) })),
  ];
}
