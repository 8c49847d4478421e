import { join, sep } from "node:path";
import { CODEX } from "@x/core/hosts";
import { type Env, shellQuote } from "@x/core/internal";

export const MARKETPLACE = "waymark";
export const PLUGIN = `waymark@${MARKETPLACE}`;

/** Where things are in Codex's home, which no sandboxed command can write. */
export interface Places {
  codexHome: string;
  /** The local marketplace that Codex installs the plugin from. */
  marketplace: string;
  plugin: string;
  /** What the plugin and the launcher run. */
  code: string;
  /** Starts the command with no help from PATH. Its path is short, and the same after an upgrade. */
  launcher: string;
  /** Codex's own copies of the plugin, one for each version. */
  copies: string;
  data: string;
}

export function placesOf(env: Env): Places {
  const codexHome = CODEX.home(env);
  const marketplace = join(codexHome, MARKETPLACE);
  return {
    codexHome,
    marketplace,
    plugin: join(marketplace, "plugin"),
    code: join(marketplace, "code"),
    launcher: join(marketplace, process.platform === "win32" ? "waymark.cmd" : "waymark"),
    copies: join(codexHome, "plugins", "cache", MARKETPLACE, "waymark"),
    data: join(codexHome, "plugins", "data", `waymark-${MARKETPLACE}`),
  };
}

/** The launcher as a model's shell must spell it. */
export function wrapperCommand(env: Env): string {
  const { launcher } = placesOf(env);
  return shellQuote(launcher.replaceAll(sep, "/"));
}
