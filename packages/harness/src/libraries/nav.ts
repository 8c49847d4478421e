import { join } from "node:path";
import { type Navigator, type NavigatorOptions, openNavigator } from "@x/nav";
import type { WiredLibraries } from "./libraries.ts";

export async function wireNavigator(libraries: WiredLibraries, changes: NavigatorOptions = {}): Promise<Navigator> {
  const { workspace, settingsFrom, env, options } = libraries;
  // Servers are all that the settings say about navigation, so a caller that names its own need not wait for them.
  const servers = changes.servers ?? (await libraries.config()).nav?.servers;
  return openNavigator({
    root: workspace.root,
    env,
    servers,
    languages: options.languages,
    assets: options.assets,
    cacheDir: join(settingsFrom.home, "cache"),
    parse: options.ownProcess ? "in-process" : "child",
    ...changes,
  });
}
