import { statSync } from "node:fs";
import { join } from "node:path";
import { describeError, errorCode, WaymarkError } from "../errors.ts";
import { confine } from "../files/confine.ts";
import { readIfPresent } from "../files/read.ts";
import { openTrust, type RepositoryContent } from "../trust/trust.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Config } from "./config.ts";

const PROJECT_FILE = ".waymark/config.json";

/** The settings in force, and what was not applied. */
export interface LoadedConfig {
  config: Config;
  /** One message for each file that has a wrong key, or that could not be read. */
  problems: string[];
  /** The repository's own settings file, while it has keys that wait for `waymark trust`. */
  untrusted?: RepositoryContent & { keys: string[] };
}

function readSettings(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile() || stats.size > 1 << 20) throw new WaymarkError("limit", `${file} is not a file under 1 MiB.`);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
  return readIfPresent(file);
}

/** What a repository may set before it is trusted: only what makes us stricter. */
function tightening({ memory, policy }: Config): Config {
  const careful: Config["memory"] = {
    ...(memory?.review === "strict" && { review: "strict" }),
    ...(memory?.learn === false && { learn: false }),
  };
  return {
    ...(Object.keys(careful).length > 0 && { memory: careful }),
    ...(policy?.readOnly && { policy: { readOnly: true } }),
  };
}

const keysOf = (config: Config): string[] =>
  Object.entries(config).flatMap(([name, section]) => Object.keys(section).map((key) => `${name}.${key}`));

/**
 * Loads the user's `config.json` in the home, then the repository's `.waymark/config.json`, then the user's own
 * `config.json` for this repository; a later key wins. A wrong key is left out and reported, never thrown.
 */
export async function loadConfig(workspace: Workspace): Promise<LoadedConfig> {
  const loaded: LoadedConfig = { config: {}, problems: [] };
  const project = join(workspace.root, PROJECT_FILE);
  const own = workspace.identified ? [join(workspace.stateDir, "config.json")] : [];
  for (const file of [join(workspace.home, "config.json"), project, ...own]) {
    try {
      const content = readSettings(file);
      if (content === undefined) continue;
      if (file === project) confine(workspace.root, file);
      // Most commands meet no file, and should not pay for loading the validator.
      const { parseConfig } = await import("./schema.ts");
      const parsed = parseConfig(content, file);
      if (parsed.problem) loaded.problems.push(parsed.problem);
      let { config } = parsed;
      const item = { name: PROJECT_FILE, content };
      if (file === project && !(workspace.identified && openTrust({ dir: workspace.stateDir }).isTrusted(item))) {
        const allowed = tightening(config);
        const keys = keysOf(config).filter((key) => !keysOf(allowed).includes(key));
        if (keys.length > 0) loaded.untrusted = { ...item, keys };
        config = allowed;
      }
      const merged = loaded.config as Record<string, object>;
      for (const [name, section] of Object.entries(config)) merged[name] = { ...merged[name], ...section };
    } catch (error) {
      loaded.problems.push(`${describeError(error)} Its settings were not applied.`);
    }
  }
  return loaded;
}
