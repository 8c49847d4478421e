// Claude Code's settings files. They are only ever read.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describeError, type Env, readIfPresent, WaymarkError } from "@x/core/internal";
import { placesOf } from "./places.ts";

/** One file, as far as we use it. Any field may be of another type than it should. */
export interface Settings {
  file: string;
  permissions?: { allow?: unknown; ask?: unknown; deny?: unknown };
  enabledPlugins?: Record<string, unknown>;
  extraKnownMarketplaces?: Record<string, unknown>;
  disableAllHooks?: unknown;
  allowManagedHooksOnly?: unknown;
  allowManagedModsOnly?: unknown;
}

function managedFiles(): string[] {
  const byPlatform: Record<string, string> = {
    darwin: "/Library/Application Support/ClaudeCode",
    win32: "C:\\Program Files\\ClaudeCode",
  };
  const dir = byPlatform[process.platform] ?? "/etc/claude-code";
  const parts = join(dir, "managed-settings.d");
  const names = existsSync(parts) ? readdirSync(parts).filter((name) => name.endsWith(".json")) : [];
  return [join(dir, "managed-settings.json"), ...names.sort().map((name) => join(parts, name))];
}

/** Throws `invalid` if the file does not parse. A missing one is empty. */
export function readSettings(file: string): Settings {
  try {
    return { ...JSON.parse(readIfPresent(file)?.trim() || "{}"), file };
  } catch (cause) {
    throw new WaymarkError("invalid", `Claude Code's settings cannot be read: ${file}: ${describeError(cause)}`, {
      hint: "Fix that file, then try again. Nothing was changed.",
      cause,
    });
  }
}

/** The user's, the project's and the administrator's settings. A later one outranks an earlier one. */
export function settingsFor(env: Env, project: string): Settings[] {
  const ofProject = ["settings.json", "settings.local.json"].map((name) => join(project, ".claude", name));
  return [...new Set([placesOf(env).settings, ...ofProject, ...managedFiles()])].map(readSettings);
}

/** The permission rules of one kind in a file. */
export function rulesIn({ permissions }: Settings, kind: "allow" | "ask" | "deny"): string[] {
  const rules = permissions?.[kind];
  return Array.isArray(rules) ? rules.filter((rule) => typeof rule === "string") : [];
}
