// The local marketplace and the plugin in it.
import { join, relative } from "node:path";
import type { Env } from "@x/core";
import { HOSTS } from "@x/core/hosts";
import { type Files, json, launcherText, pluginCode, skillFiles, starter } from "@x/host-kit";
import { EVENTS } from "../hooks/event.ts";
import { MARKETPLACE, type Places } from "../places.ts";

/** Codex gives an MCP server almost none of its environment unless asked. */
const SERVER_ENV = [
  "WAYMARK",
  "WAYMARK_HOME",
  "WAYMARK_LEARN",
  "WAYMARK_READONLY",
  "XDG_STATE_HOME",
  ...HOSTS.flatMap((host) => host.folderVariables),
];

function hookOf(event: string): object {
  const guards = event === "PreToolUse";
  const handler = {
    type: "command",
    command: `/bin/sh "\${PLUGIN_ROOT}/hooks/start.sh" ${event}`,
    commandWindows: `node "\${PLUGIN_ROOT}/bin/codex-hook.cjs" ${event}`,
    timeout: 60,
    ...(guards && { onFailure: "block" }),
    // The harness bounds what it says, and Codex would cut the middle out of a long handoff.
    ...(!guards && event !== "Stop" && { additionalContextLimit: 0 }),
  };
  return { hooks: [handler] };
}

/** The plugin, which needs nothing outside Codex's home but Node. */
export async function pluginFiles(packageDir: string, places: Places, env: Env): Promise<Files> {
  const { files, manifest } = await pluginCode(packageDir);
  files.set(".codex-plugin/plugin.json", json(manifest));
  files.set("hooks/start.sh", starter('"$PLUGIN_ROOT/bin/codex-hook.cjs"'));
  files.set(
    "hooks/hooks.json",
    json({ hooks: Object.fromEntries(Object.keys(EVENTS).map((name) => [name, [hookOf(name)]])) }),
  );
  // With a path relative to the plugin, Codex would start the server there and not in the project.
  const start =
    process.platform === "win32"
      ? { command: process.execPath, args: [join(places.plugin, "bin/waymark.cjs"), "mcp"] }
      : { command: places.launcher, args: ["mcp"] };
  files.set(".mcp.json", json({ mcpServers: { waymark: { ...start, env_vars: SERVER_ENV, tool_timeout_sec: 660 } } }));
  return new Map([...files, ...(await skillFiles(packageDir, env))]);
}

/** The marketplace: its index, the plugin and the launcher. */
export function marketplaceFiles(plugin: Files, places: Places): Files {
  const files: Files = new Map([...plugin].map(([path, content]) => [join("plugin", path), content]));
  const plugins = [{ name: "waymark", source: { source: "local", path: "./plugin" } }];
  const script = join(places.plugin, "bin/waymark.cjs");
  files.set(".agents/plugins/marketplace.json", json({ name: MARKETPLACE, plugins }));
  return files.set(relative(places.marketplace, places.launcher), launcherText(script));
}
