import { join } from "node:path";
import type { Env } from "@x/core";
import { CLAUDE } from "@x/core/hosts";

export const MARKETPLACE = "waymark";
export const PLUGIN = `waymark@${MARKETPLACE}`;
/** How Claude Code names the plugin's MCP server, in a tool's name and in a permission rule. */
export const SERVER = "mcp__plugin_waymark_waymark";

/** Where things are in Claude Code's folder, which no sandboxed command can write. */
export interface Places {
  settings: string;
  /** The local marketplace. Claude Code runs the plugin from here, though it keeps a copy. */
  marketplace: string;
  plugin: string;
  copies: string;
  data: string;
}

export function placesOf(env: Env): Places {
  const home = CLAUDE.home(env);
  const marketplace = join(home, MARKETPLACE);
  return {
    settings: join(home, "settings.json"),
    marketplace,
    plugin: join(marketplace, "plugin"),
    copies: join(home, "plugins", "cache", MARKETPLACE),
    data: join(home, "plugins", "data", `waymark-${MARKETPLACE}`),
  };
}
