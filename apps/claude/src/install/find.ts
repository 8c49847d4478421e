import type { Env } from "@x/core";
import { readSettings } from "@x/core/claude-settings";
import { MARKETPLACE, PLUGIN, placesOf } from "../places.ts";
import { claude } from "./program.ts";

/** What the user's settings say of us. Throws `invalid` if they do not parse. */
export function namedInSettings(env: Env): { marketplace: boolean; plugin: boolean } {
  const { extraKnownMarketplaces, enabledPlugins } = readSettings(placesOf(env).settings);
  return {
    marketplace: extraKnownMarketplaces?.[MARKETPLACE] !== undefined,
    plugin: enabledPlugins?.[PLUGIN] !== undefined,
  };
}

/** The plugin, as Claude Code lists it. */
export interface Listed {
  version: string;
  enabled: boolean;
  errors?: string[];
}

/** Asks Claude Code. In `cwd`, a project's settings have their say too. */
export function findPlugin(env: Env, cwd: string): Listed | undefined {
  const all: Array<Listed & { id: string }> = JSON.parse(claude.run(["plugin", "list", "--json"], env, cwd));
  return all.find(({ id }) => id === PLUGIN);
}
