// The local marketplace and the plugin in it.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { HOSTS } from "@x/core/hosts";
import { type Env, shellQuote } from "@x/core/internal";
import { below, type Files, json, launcherText, pluginCode, relayScript, skillFiles } from "@x/host-kit";
import { EVENTS, SERVED } from "../hooks/event.ts";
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

function hookOf(event: string, program: string): object {
  const guards = event === "PreToolUse";
  const handler = {
    type: "command",
    // The script finds the server by their common parent, so no shell may stay between.
    // With braces, Codex itself would paste the path in, and the shell would read any quote or $ in it.
    command: `exec /bin/sh "$PLUGIN_ROOT/hooks/start.sh" ${event}`,
    commandWindows: `node "${program}" ${event}`,
    timeout: 60,
    ...(guards && { onFailure: "block" }),
    // The harness bounds what it says, and Codex would cut the middle out of a long handoff.
    ...(!guards && event !== "Stop" && { additionalContextLimit: 0 }),
  };
  return { hooks: [handler] };
}

function digestOf(code: Files): string {
  const hash = createHash("sha256");
  for (const [path, content] of [...code].sort(([a], [b]) => a.localeCompare(b))) {
    hash.update(path).update(typeof content === "string" ? content : readFileSync(content.from));
  }
  return hash.digest("hex");
}

/**
 * Codex hashes all of a plugin before each hook, so the code lies beside it. The plugin holds the code's digest, so that
 * an upgrade is still the user's to trust.
 */
async function pluginFiles(
  packageDir: string,
  places: Places,
  env: Env,
  manifest: object,
  code: Files,
): Promise<Files> {
  const program = join(places.code, "bin/codex-hook.cjs");
  const hooks = Object.fromEntries(Object.keys(EVENTS).map((name) => [name, [hookOf(name, program)]]));
  const isWindows = process.platform === "win32";
  // With a path relative to the plugin, Codex would start the server there and not in the project.
  const [command, ...first] = isWindows ? [process.execPath, join(places.code, "bin/waymark.cjs")] : [places.launcher];
  const waymark = { command, args: [...first, "mcp", "--host", "codex"], env_vars: SERVER_ENV, tool_timeout_sec: 660 };
  return new Map([
    [".codex-plugin/plugin.json", json(manifest)],
    ["code.sha256", `${digestOf(code)}\n`],
    ["hooks/start.sh", relayScript({ program: shellQuote(program), dataVariable: "PLUGIN_DATA", served: SERVED })],
    ["hooks/hooks.json", json({ hooks })],
    [".mcp.json", json({ mcpServers: { waymark } })],
    ...(await skillFiles(packageDir, env)),
  ]);
}

/** The marketplace, which needs nothing outside Codex's home but Node, and the plugin in it. */
export async function marketplaceFiles(
  packageDir: string,
  places: Places,
  env: Env,
): Promise<{ all: Files; plugin: Files }> {
  const { files: code, manifest } = await pluginCode(packageDir);
  const plugin = await pluginFiles(packageDir, places, env, manifest, code);
  const within = (path: string): string => relative(places.marketplace, path);
  const plugins = [{ name: "waymark", source: { source: "local", path: "./plugin" } }];
  const all: Files = new Map([
    ...below(within(places.code), code),
    ...below(within(places.plugin), plugin),
    [".agents/plugins/marketplace.json", json({ name: MARKETPLACE, plugins })],
    [within(places.launcher), launcherText(join(places.code, "bin/waymark.cjs"))],
  ]);
  return { all, plugin };
}
