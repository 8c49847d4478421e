// The local marketplace and the plugin in it.
import { join } from "node:path";
import { HARMLESS_CLAUDE_TOOLS } from "@x/core/hosts";
import { type Env, shellQuote } from "@x/core/internal";
import { below, type Files, json, launcherText, pluginCode, relayScript, skillFiles, starter } from "@x/host-kit";
import { EVENTS, SERVED } from "../hooks/event.ts";
import { MARKETPLACE, type Places, SERVER } from "../places.ts";

/** The plugin's `bin/` is put on the shell's PATH, so its code goes elsewhere. */
export const CODE = "dist";
const TIMEOUT_SECONDS = 120;
const isWindows = process.platform === "win32";

/** The tools that each event is wanted for. Others start no process. */
const MATCHERS: Record<string, string> = {
  PreToolUse: `^(?!(${HARMLESS_CLAUDE_TOOLS.join("|")})$).*$`,
  PostToolUse: `^(Bash|Read|Grep|mcp__(?!${SERVER.slice("mcp__".length)}__).*)$`,
  PostToolUseFailure: "^Bash$",
};

function hooksFor([command, ...args]: readonly string[]): object {
  const entries = Object.keys(EVENTS).map((event) => {
    const guard = event === "PreToolUse" && { onFailure: "block" };
    const hook = { type: "command", command, args: [...args, event], timeout: TIMEOUT_SECONDS, ...guard };
    return [event, [{ matcher: MATCHERS[event], hooks: [hook] }]];
  });
  return { modules: ["./mod.mjs"], hooks: Object.fromEntries(entries) };
}

export async function pluginFiles(
  packageDir: string,
  { plugin, data }: Pick<Places, "plugin" | "data">,
  env: Env,
): Promise<Files> {
  const { files: code, manifest } = await pluginCode(packageDir);
  const files = below(CODE, code);
  const command = join(plugin, CODE, "bin/waymark.cjs");
  const hook = join(plugin, CODE, "bin/claude-hook.cjs");
  const hookArgv = isWindows ? [process.execPath, hook] : ["/bin/sh", join(plugin, "hooks/start.sh")];
  const [server, ...serverArgs] = isWindows ? [process.execPath, command] : [join(plugin, "bin/waymark")];
  const exported = { argv: hookArgv, env: { CLAUDE_PLUGIN_DATA: data } };
  const forMod = Object.entries(exported).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);

  files.set(".claude-plugin/plugin.json", json(manifest));
  files.set("hooks/hooks.json", json(hooksFor(hookArgv)));
  files.set(
    "hooks/start.sh",
    relayScript({ program: shellQuote(hook), dataVariable: "CLAUDE_PLUGIN_DATA", served: SERVED }),
  );
  files.set("hooks/mod.mjs", { from: join(packageDir, "dist/bin/claude-mod.mjs") });
  files.set("hooks/program.mjs", forMod.join(""));
  files.set("bin/waymark", starter(shellQuote(command)));
  if (isWindows) files.set("bin/waymark.cmd", launcherText(command));
  const waymark = { command: server, args: [...serverArgs, "mcp", "--host", "claude"] };
  files.set(".mcp.json", json({ mcpServers: { waymark } }));
  // A skill that the model can see costs its description in every request. It reads modules through the tools.
  return new Map([...files, ...(await skillFiles(packageDir, env, { "disable-model-invocation": true }))]);
}

export async function marketplaceFiles(packageDir: string, places: Places, env: Env): Promise<Files> {
  const plugin = await pluginFiles(packageDir, places, env);
  const files = below("plugin", plugin);
  const index = { name: MARKETPLACE, owner: { name: "Waymark" }, plugins: [{ name: "waymark", source: "./plugin" }] };
  return files.set(".claude-plugin/marketplace.json", json(index));
}
