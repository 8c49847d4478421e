// Claude Code's settings files. They are only ever read.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Env } from "../agent.ts";
import { describeError, WaymarkError } from "../errors.ts";
import { readIfPresent } from "../files/read.ts";
import { compileGlobs } from "../glob/index.ts";
import { CLAUDE } from "./claude.ts";
import { expandPath } from "./facts.ts";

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
  return [...new Set([join(CLAUDE.home(env), "settings.json"), ...ofProject, ...managedFiles()])].map(readSettings);
}

/** The permission rules of one kind in a file. */
export function rulesIn({ permissions }: Settings, kind: "allow" | "ask" | "deny"): string[] {
  const rules = permissions?.[kind];
  return Array.isArray(rules) ? rules.filter((rule) => typeof rule === "string") : [];
}

/** The absolute globs of a `Read(…)` pattern. As in `.gitignore`, a name with no folder holds at any depth. */
function globsOf(pattern: string, { file }: Settings, env: Env, project: string): string[] {
  const ownBase = dirname(file) === join(project, ".claude") ? project : dirname(file);
  let paths: string[];
  if (pattern.startsWith("//")) paths = [pattern.slice(1)];
  else if (pattern.startsWith("~")) paths = [expandPath(pattern, env)];
  // One slash starts from the settings' own place. The project is added, since hiding too much is the lesser harm.
  else if (pattern.startsWith("/")) paths = [join(ownBase, pattern), join(project, pattern)];
  else
    paths = [
      resolve(
        project,
        /^(?:\.\/)?[^/]+(?:\/\*{0,2})?$/.test(pattern) && !/^\.\/.*\//.test(pattern) ? `**/${pattern}` : pattern,
      ),
    ];
  return paths.map((path) => path.replaceAll("\\", "/")).flatMap((path) => [path, `${path}/**`]);
}

/** The test for the absolute paths that Claude Code's own Read tool may not show unasked, if any rule names one. */
export function deniedReads(env: Env, project: string): ((path: string) => boolean) | undefined {
  const globs = settingsFor(env, project).flatMap((settings) =>
    [...rulesIn(settings, "deny"), ...rulesIn(settings, "ask")].flatMap((rule) => {
      const match = /^Read(?:\((.*)\))?$/s.exec(rule.trim());
      return match ? globsOf(match[1]?.trim() || "//**", settings, env, project) : [];
    }),
  );
  if (globs.length === 0) return undefined;
  const matches = compileGlobs(globs);
  return (path) => matches(path.replaceAll("\\", "/"));
}
