// Claude Code's settings are changed only by its own commands, which keep the user's other entries.
import { parse } from "node:path";
import { loadConfig, openWorkspace } from "@x/core";
import { deleteSteps, type InstallRequest, ownsFolder, type Step, writeSteps } from "@x/host-kit";
import { MARKETPLACE, PLUGIN, placesOf } from "../places.ts";
import { describeSlimming, planSlimming, recentUses } from "../slimming.ts";
import { marketplaceFiles } from "./files.ts";
import { findPlugin, namedInSettings } from "./find.ts";
import { claude } from "./program.ts";

const IN_MARKETPLACE = [".claude-plugin", "plugin"];

/** Outside any project, so that only the user's own settings are read or changed. */
const outside = ({ cwd }: InstallRequest): string => parse(cwd).root;

function pluginStep(request: InstallRequest, ...args: string[]): Step {
  return claude.step(["plugin", ...args], request.env, outside(request));
}

/** What makes Claude Code load the Waymark in `packageDir`. It adds no permission rule. */
export async function planInstall(request: InstallRequest): Promise<Step[]> {
  const { packageDir, env } = request;
  claude.need(env);
  const places = placesOf(env);
  const named = namedInSettings(env);
  const steps = writeSteps(places.marketplace, await marketplaceFiles(packageDir, places, env), IN_MARKETPLACE);
  const listed = named.plugin ? findPlugin(env, outside(request)) : undefined;
  if (!named.marketplace) steps.push(pluginStep(request, "marketplace", "add", places.marketplace));
  if (!listed) steps.push(pluginStep(request, "install", PLUGIN));
  else if (!listed.enabled) steps.push(pluginStep(request, "enable", PLUGIN));
  return steps;
}

/** What the mod will take out of the standing prompt. */
export async function describeInstall({ cwd, env }: InstallRequest): Promise<string> {
  const { config } = await loadConfig(openWorkspace({ cwd, env }));
  if (config.claude?.slimPrompt === false)
    return "Claude Code's own prompt stays whole, since claude.slimPrompt is false.";
  return describeSlimming(planSlimming(recentUses(env)));
}

/** What takes Waymark out of Claude Code. Waymark's own home is not touched. */
export function planUninstall(request: InstallRequest): Step[] {
  const { marketplace, copies, data } = placesOf(request.env);
  const named = namedInSettings(request.env);
  return [
    ...(named.plugin ? [pluginStep(request, "uninstall", PLUGIN)] : []),
    ...(named.marketplace ? [pluginStep(request, "marketplace", "remove", MARKETPLACE)] : []),
    ...deleteSteps([...(ownsFolder(marketplace, IN_MARKETPLACE) ? [marketplace] : []), copies, data]),
  ];
}
