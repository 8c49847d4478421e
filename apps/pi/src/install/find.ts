import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type Env, readIfPresent, WaymarkError } from "@x/core";

/** One of Waymark's entries among Pi's packages. */
export interface PiEntry {
  /** As `pi remove` takes it: a folder, or an `npm:` or `git:` source. */
  source: string;
  /** Its folder is gone or has not been built, so Pi loads nothing from it. */
  broken: boolean;
}

/** Where Waymark stands with Pi. */
export interface PiInstallation {
  /** Pi loads Waymark in every project. */
  installed: boolean;
  /** Pi's own settings file. */
  settings: string;
  /** With more than one that works, Pi refuses to start. */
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
      hint: "Mend that file, then try again. Nothing was changed.",
      cause,
    });
  }
}

/** Reads Pi's settings for Waymark's entries. It starts nothing, and throws `invalid` if the file does not parse. */
export function findPiInstallation(env: Env = process.env): PiInstallation {
  const expand = (path: string): string => path.replace(/^~(?=[\\/]|$)/, () => env.HOME ?? homedir());
  const agentDir = resolve(expand(env.PI_CODING_AGENT_DIR || "~/.pi/agent"));
  const settings = join(agentDir, "settings.json");
  const entries = packagesIn(settings).flatMap((source): PiEntry[] => {
    if (source.startsWith("npm:")) return /^npm:waymark(@|$)/.test(source) ? [{ source, broken: false }] : [];
    if (/^(git:|https?:|ssh:)/.test(source))
      return /\/waymark(\.git)?([@#].*)?$/.test(source) ? [{ source, broken: false }] : [];
    const dir = resolve(agentDir, expand(source));
    if (!existsSync(dir)) return /[\\/]waymark$/.test(dir) ? [{ source: dir, broken: true }] : [];
    const { name, pi } = manifestOf(dir) ?? {};
    const isBuilt = pi?.extensions?.every((file) => existsSync(join(dir, file)));
    return name === "waymark" ? [{ source: dir, broken: !isBuilt }] : [];
  });
  return { installed: entries.some(({ broken }) => !broken), settings, entries };
}

/** Whether an entry is this folder, by whatever links. */
export function isFolder({ source }: PiEntry, dir: string): boolean {
  return existsSync(source) && realpathSync(source) === realpathSync(dir);
}
