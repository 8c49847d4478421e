import { existsSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { expandPath, PI } from "@x/core/hosts";
import { type Env, readIfPresent, WaymarkError } from "@x/core/internal";

/** One of Waymark's entries among Pi's packages. */
export interface PiEntry {
  /** As `pi remove` takes it: a folder, or an `npm:` or `git:` source. */
  source: string;
  /** Why Pi loads nothing from it, as the end of a sentence. */
  broken?: string;
}

/** Where Waymark stands with Pi. */
export interface PiInstallation {
  /** Pi loads Waymark from these settings. */
  installed: boolean;
  /** Pi's own settings file. */
  settings: string;
  entries: PiEntry[];
}

function manifestOf(dir: string): { name?: string; pi?: { extensions?: string[] } } | undefined {
  try {
    return JSON.parse(readIfPresent(join(dir, "package.json")) ?? "");
  } catch {
    return undefined;
  }
}

function packagesIn(settings: string): string[] {
  try {
    const { packages = [] } = JSON.parse(readIfPresent(settings)?.trim() || "{}");
    return (packages as Array<string | { source: string }>).map((entry) =>
      String(typeof entry === "string" ? entry : entry.source),
    );
  } catch (cause) {
    throw new WaymarkError("invalid", `Pi's settings cannot be read: ${settings}: ${(cause as Error).message}`, {
      hint: "Fix that file, then try again. Nothing was changed.",
      cause,
    });
  }
}

/** Where Pi keeps its clone of a git source: by host and path, without scheme, user, port or ref. */
function cloneOf(agentDir: string, source: string): string {
  const address = source.replace(/^(git:(?!\/\/))?\s*(\w+:\/\/)?([^@/]+@)?/, "").replace(/(\.git)?([@#].*)?$/, "");
  return join(agentDir, "git", address.replace(/:(\d+\/)?/, "/"));
}

/**
 * Reads the user's settings of Pi for Waymark's entries, or with `project` that folder's own. It starts nothing, and
 * throws `invalid` if the file does not parse.
 */
export function findPiInstallation(env: Env, project?: string): PiInstallation {
  const agentDir = project ? join(project, ".pi") : PI.home(env);
  const expand = (path: string): string => (path.startsWith("~") ? expandPath(path, env) : path);
  const settings = join(agentDir, "settings.json");
  const entries = packagesIn(settings).flatMap((source): PiEntry[] => {
    if (/^npm:waymark(@|$)/.test(source)) return [{ source }];
    // Pi accepts a tarball's path, bare or after `npm:`. With the one it no longer starts, and the other never loads.
    if (/(^|[\\/:])waymark-\d[^\\/]*\.tgz$/.test(source)) {
      const path = source.startsWith("npm:") ? source : resolve(agentDir, expand(source));
      return [{ source: path, broken: "is a tarball, which Pi loads only as npm:waymark@file:PATH" }];
    }
    if (source.startsWith("npm:")) return [];
    const isGit = /^(git:|https?:|ssh:)/.test(source);
    const dir = isGit ? cloneOf(agentDir, source) : resolve(agentDir, expand(source));
    const entry = { source: isGit ? source : dir };
    // Pi clones a missing repository again when it starts.
    if (!existsSync(dir)) return basename(dir) !== "waymark" ? [] : [isGit ? entry : { ...entry, broken: "is gone" }];
    const { name, pi } = manifestOf(dir) ?? {};
    if (name !== "waymark") return [];
    if (!pi?.extensions?.every((file) => existsSync(join(dir, file)))) return [{ ...entry, broken: "is not built" }];
    return [entry];
  });
  return { installed: entries.some(({ broken }) => !broken), settings, entries };
}

/** Whether an entry is this folder, by whatever links. */
export function isFolder({ source }: PiEntry, dir: string): boolean {
  return existsSync(source) && existsSync(dir) && realpathSync(source) === realpathSync(dir);
}
