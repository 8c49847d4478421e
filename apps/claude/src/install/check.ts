import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@x/core";
import { rulesIn, type Settings, settingsFor } from "@x/core/claude-settings";
import { CLAUDE } from "@x/core/hosts";
import type { Finding } from "@x/harness";
import { type CheckRequest, findingsOf, holds, programFiles } from "@x/host-kit";
import { placesOf } from "../places.ts";
import { matchesRule } from "../rules.ts";
import { CODE } from "./files.ts";
import { findPlugin, namedInSettings } from "./find.ts";
import { claude } from "./program.ts";

const INSTALL = "Run `waymark install claude`.";
/** The first release in which mods are on by default. */
const FIRST_WITH_MODS = "2.1.287";
const WITHOUT_MOD =
  "A failure's digest comes beside Claude Code's own text, a handoff waits for /compact, there is no status line, and only the rules in settings files are checked inside `waymark run`.";
const WRAPPERS = ["waymark run -- CMD", "waymark guard -- CMD", "waymark out exec last -- CMD"];

/** The file that turns a switch on, unless one that outranks it turns it off. */
function setIn(settings: readonly Settings[], key: keyof Settings): string | undefined {
  const last = settings.findLast((each) => each[key] !== undefined);
  return last?.[key] === true ? last.file : undefined;
}

function checkLayers(settings: readonly Settings[], env: Env): Finding {
  for (const key of ["disableAllHooks", "allowManagedHooksOnly"] as const) {
    const file = setIn(settings, key);
    const what = "Claude Code runs none of Waymark's hooks, so it gets only the tools, and no command is checked.";
    if (file) return { ok: false, what, fix: `Take ${key} out of ${file}.` };
  }
  const barredIn = setIn(settings, "allowManagedModsOnly");
  if (barredIn) {
    const fix = `Ask the administrator about allowManagedModsOnly in ${barredIn}.`;
    return { ok: true, what: `Claude Code bars Waymark's mod. ${WITHOUT_MOD}`, fix };
  }
  const version = /\d+\.\d+\.\d+/.exec(claude.run(["--version"], env))?.[0] ?? FIRST_WITH_MODS;
  if (version.localeCompare(FIRST_WITH_MODS, "en", { numeric: true }) < 0) {
    return { ok: true, what: `Claude Code ${version} loads no mods. ${WITHOUT_MOD}`, fix: "Update Claude Code." };
  }
  return { ok: true, what: `No setting keeps Claude Code ${version} from running Waymark's hooks and its mod.` };
}

function checkRules(settings: Settings): Finding[] {
  const { file } = settings;
  const namesWrapper = (rule: string): boolean =>
    rule.includes("waymark") && WRAPPERS.some((command) => matchesRule(rule, command));
  const wrappers = rulesIn(settings, "allow").filter(namesWrapper);
  return wrappers.map((rule) => ({
    ok: false,
    what: `Claude Code's rule ${rule} allows Waymark's wrapper, so what it wraps runs unasked.`,
    fix: `Delete that rule from ${file}.`,
  }));
}

function checkOwnMemory(env: Env, cwd: string): Finding[] {
  const dir = join(CLAUDE.home(env), "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  if (!existsSync(dir) || readdirSync(dir).length === 0) return [];
  const what = "Claude Code keeps its own memory of this project, which Waymark never writes to.";
  return [{ ok: true, what, fix: "`waymark memory import` brings what is new in it to the inbox." }];
}

function checkPlugin({ env, cwd = process.cwd(), packageDir }: CheckRequest): Finding[] {
  if (!namedInSettings(env).plugin) return [{ ok: true, what: "Claude Code is here, without Waymark.", fix: INSTALL }];
  const code = join(placesOf(env).plugin, CODE);
  const listed = findPlugin(env, cwd);
  if (!listed || listed.errors?.length || !existsSync(code)) {
    const why = listed?.errors?.length ? `: ${listed.errors.join("; ")}` : ".";
    return [
      { ok: false, what: `Claude Code's settings name Waymark's plugin, but it cannot load it${why}`, fix: INSTALL },
    ];
  }
  if (!listed.enabled) return [{ ok: true, what: "Waymark's plugin is turned off in Claude Code.", fix: INSTALL }];
  const differs = packageDir !== undefined && !holds(code, programFiles(packageDir));
  const what = `Claude Code has Waymark's plugin${differs ? ", which is not this command's build" : ""}.`;
  const settings = settingsFor(env, cwd);
  const plugin = { ok: true, what, fix: differs ? INSTALL : undefined };
  return [plugin, checkLayers(settings, env), ...settings.flatMap(checkRules), ...checkOwnMemory(env, cwd)];
}

/** Findings on the plugin, on settings that turn a layer of it off, and on rules that do not go well with it. */
export async function checkClaude(request: CheckRequest): Promise<Finding[]> {
  if (!claude.find(request.env)) return [{ ok: true, what: "There is no `claude` on PATH." }];
  return findingsOf("claude", [() => checkPlugin(request)]);
}
