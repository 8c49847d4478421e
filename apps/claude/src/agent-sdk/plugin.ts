// The Agent SDK loads a plugin from a folder. Ours names its own files by absolute paths, so it is written on this machine.
import { existsSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { hashOf, makePrivateDir, newId, resolveHome } from "@x/core/internal";
import type { TenantPlaces } from "@x/harness";
import { writeSteps } from "@x/host-kit";
import { pluginFiles } from "../install/files.ts";

/** The folder of the plugin, for `plugins: [{type: "local", path}]`. Each build of Waymark writes it into the home once. */
export async function pluginPath({
  home,
  env = process.env,
}: Pick<TenantPlaces, "home" | "env"> = {}): Promise<string> {
  const packageDir = fileURLToPath(new URL("../..", import.meta.url));
  const { mtimeMs, size } = statSync(join(packageDir, "dist/bin/waymark.cjs"));
  const { version } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
  const plugins = join(resolveHome(home ? { WAYMARK_HOME: home } : env), "plugins");
  const build = hashOf([packageDir, version, mtimeMs, size, process.execPath].join("\n"), 12);
  const plugin = join(plugins, `claude-${build}`);
  if (existsSync(plugin)) return plugin;

  makePrivateDir(plugins);
  const files = await pluginFiles(packageDir, { plugin, data: join(plugins, "data") }, env);
  // Several servers may start at once, and one of them may already be running the plugin.
  const draft = `${plugin}.${newId()}`;
  try {
    for (const step of writeSteps(draft, files, [])) await step.run();
    renameSync(draft, plugin);
  } catch (error) {
    if (!existsSync(plugin)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return plugin;
}
