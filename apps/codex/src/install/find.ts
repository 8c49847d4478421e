import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, readIfPresent } from "@x/core/internal";
import { MARKETPLACE, PLUGIN, placesOf } from "../places.ts";
import { codex } from "../program.ts";

/** Where Waymark stands with Codex. */
export interface Installation {
  /** Codex's settings name our marketplace, our plugin, and trust in our hooks. */
  named: { marketplace: boolean; plugin: boolean; trust: boolean };
  /** Codex's own copy of the plugin, if it has one. */
  copy?: { dir: string; version: string; enabled: boolean };
}

/** Reads the settings as text, because Codex lists nothing once a marketplace's folder has gone. */
export function namedInSettings(env: Env): Installation["named"] {
  const text = (readIfPresent(join(placesOf(env).codexHome, "config.toml")) ?? "").replace(/^\s*#.*/gm, "");
  return {
    marketplace: new RegExp(`marketplaces\\s*\\.\\s*["']?${MARKETPLACE}["']?\\s*[\\].=]`).test(text),
    plugin: new RegExp(`["']${PLUGIN}["']`).test(text),
    trust: new RegExp(`["']${PLUGIN}:`).test(text),
  };
}

/** Changes nothing. Throws `unavailable` if Codex has to be asked and fails, as it does on settings that do not parse. */
export function findInstallation(env: Env): Installation {
  const places = placesOf(env);
  const named = namedInSettings(env);
  if (!named.plugin || !existsSync(join(places.marketplace, ".agents/plugins/marketplace.json"))) return { named };
  const { installed } = JSON.parse(codex.run(["plugin", "list", "--json", "--marketplace", MARKETPLACE], env)) as {
    installed: Array<{ pluginId: string; version: string; enabled: boolean }>;
  };
  const found = installed.find(({ pluginId }) => pluginId === PLUGIN);
  return { named, copy: found && { ...found, dir: join(places.copies, found.version) } };
}
