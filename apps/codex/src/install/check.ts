import { existsSync, readFileSync } from "node:fs";
import { type Env, plural } from "@x/core/internal";
import type { Finding } from "@x/harness";
import { type CheckRequest, findingsOf, holds, programFiles } from "@x/host-kit";
import { PLUGIN, placesOf } from "../places.ts";
import { codex } from "../program.ts";
import { matchRules, ruleFiles } from "../rules.ts";
import { withAppServer } from "./app-server.ts";
import { findInstallation, namedInSettings } from "./find.ts";

const INSTALL = "Run `waymark install codex`.";
const WRAPPERS = [["run"], ["check"], ["guard"], ["out", "exec"]];

async function checkTrust(env: Env, cwd: string): Promise<Finding> {
  type Listed = { data: Array<{ hooks: Array<{ pluginId?: string; enabled: boolean; trustStatus: string }> }> };
  const { data } = await withAppServer(env, (ask) => ask<Listed>("hooks/list", { cwds: [cwd] }));
  const hooks = data.flatMap((entry) => entry.hooks).filter(({ pluginId }) => pluginId === PLUGIN);
  const off = hooks.filter(({ enabled, trustStatus }) => !enabled || !["trusted", "managed"].includes(trustStatus));
  if (hooks.length === 0) {
    const fix = "Take `hooks = false` and `plugins = false` out of [features] in Codex's config.toml.";
    return { ok: false, what: "Codex loads none of Waymark's hooks.", fix };
  }
  if (off.length === 0) return { ok: true, what: `Codex trusts Waymark's ${plural(hooks.length, "hook")}.` };
  return {
    ok: false,
    what: `Codex skips ${off.length} of Waymark's ${plural(hooks.length, "hook")}, as not trusted or turned off.`,
    fix: "Start Codex and trust them in the review that it opens with, or type /hooks. An upgrade needs this again.",
  };
}

async function checkPlugin(env: Env, cwd: string, packageDir: string | undefined): Promise<Finding[]> {
  const { named, copy } = findInstallation(env);
  if (!named.plugin) return [{ ok: true, what: "Codex is here, without Waymark.", fix: INSTALL }];
  if (!copy || !existsSync(placesOf(env).launcher)) {
    return [{ ok: false, what: "Codex's settings name Waymark's plugin, but Codex cannot load it.", fix: INSTALL }];
  }
  if (!copy.enabled) return [{ ok: true, what: "Waymark's plugin is turned off in Codex.", fix: INSTALL }];
  const differs = packageDir !== undefined && !holds(placesOf(env).code, programFiles(packageDir));
  const what = `Codex has Waymark's plugin ${copy.version}${differs ? ", which is not this command's build" : ""}.`;
  return [{ ok: true, what, fix: differs ? INSTALL : undefined }, await checkTrust(env, cwd)];
}

/** Wrapped commands that a rules file might match: the usual ones, and each list in it that names us. */
function probesFor(file: string, launcher: string): string[][] {
  const lists = [...readFileSync(file, "utf8").matchAll(/\[([^[\]]*waymark[^[\]]*)\]/g)];
  const written = lists.map(([, list = ""]) =>
    [...list.matchAll(/(["'])((?:\\.|[^\\])*?)\1/g)].map(([, , word = ""]) => word.replace(/\\(["'\\])/g, "$1")),
  );
  return [[launcher], ["waymark"], ...written].flatMap((words) => {
    const at = words.findIndex((word) => /(^|[\\/])waymark(\.\w+|@\S+)?$/.test(word));
    const rest = words.slice(at + 1);
    const fitting = WRAPPERS.filter((wrapper) => wrapper.every((word, index) => (rest[index] ?? word) === word));
    return at < 0 ? [] : fitting.map((wrapper) => [...words, ...wrapper.slice(rest.length), "--"]);
  });
}

function checkRules(env: Env, cwd: string): Finding[] {
  const faults = ruleFiles(env, cwd).flatMap((file) => {
    const matches = probesFor(file, placesOf(env).launcher).flatMap((words) => matchRules([file], words, env));
    const allowed = matches
      .filter(({ decision }) => decision === "allow")
      .map(({ matchedPrefix }) => matchedPrefix.join(" "));
    return [...new Set(allowed)].map((prefix) => ({
      ok: false,
      what: `A Codex rule allows \`${prefix}\`, so what it wraps runs unasked and outside the sandbox.`,
      fix: `Delete that rule from ${file}.`,
    }));
  });
  return faults.length > 0 ? faults : [{ ok: true, what: "No Codex rule allows Waymark's wrapper." }];
}

/** Findings on the plugin, on trust in its hooks, and on allow rules that name our wrapper. Having no Codex is not a fault. */
export async function checkCodex({ env, cwd = process.cwd(), packageDir }: CheckRequest): Promise<Finding[]> {
  function without(): Finding[] {
    const fix = namedInSettings(env).plugin ? "Put it there to have the plugin checked." : undefined;
    return [{ ok: true, what: "There is no `codex` on PATH.", fix }];
  }
  const checks = [() => checkPlugin(env, cwd, packageDir), () => checkRules(env, cwd)];
  return findingsOf("codex", codex.find(env) ? checks : [without]);
}
