// A language server reads a project's settings, and several would run a program that those name. A lookup only reads,
// so each server is kept from that, or is not started. `trustProject` in a server's settings lifts all of this.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, posix } from "node:path";
import { type Env, findProgram, isInside, readIfPresent, WaymarkError } from "@x/core/internal";
import type { Repository } from "../files/repository.ts";
import type { ServerPlan } from "./known.ts";

/** The variables that say where programs and their modules are looked for. */
const SEARCH_PATHS = /^(?:PATH|NODE_PATH|PYTHONPATH)$/i;
const MAX_SETTINGS_BYTES = 1 << 20;
const ANY = /^/;

/**
 * For each server, the files through which a project can have it run code, and what they must hold for that.
 * A backslash counts too, since an escape can spell any key.
 */
const WAYS_IN: Record<string, Record<string, RegExp>> = {
  "rust-analyzer": {
    // Aliases are the one section that cannot change how the compiler is started.
    ".cargo/config.toml": /^(?!\s*\[alias\]\s*\n(?:(?!\s*\[).*\n?)*$)/,
    ".cargo/config": ANY,
    "rust-toolchain.toml": /path|[\\/]/,
    "rust-toolchain": /path|[\\/]/,
    "rust-analyzer.toml": ANY,
    "rust-project.json": ANY,
    ".rust-project.json": ANY,
  },
  "basedpyright-langserver": { ".venv/bin/python": ANY, ".venv/Scripts/python.exe": ANY },
  pylsp: {
    ".jedi/project.json": ANY,
    ".ropeproject/config.py": ANY,
    ".pylintrc": /init.hook|load.plugins/,
    "mypy.ini": /plugins/,
    ".mypy.ini": /plugins/,
    "setup.cfg": /^\s*(?:plugins|init.hook|load.plugins)\b|local-plugins/m,
    "pyproject.toml": /^\s*["']?(?:plugins|init.hook|load.plugins)\b|pylsp.mypy/m,
  },
  "lua-language-server": { ".luarc.json": /plugin|\\/, ".luarc.jsonc": /plugin|\\/ },
  dart: { "analysis_options.yaml": /plugins|\\|include:(?!\s*package:(?:flutter_)?lints\/)/ },
};

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Whether a path could have come with the project. A root that holds the user's home is no project. */
function comesWith(root: string, path: string): boolean {
  if (!isAbsolute(path)) return true;
  return !isInside(root, realPath(homedir())) && (isInside(root, path) || isInside(root, realPath(path)));
}

/** The environment with no search path that leads into the project, as `node_modules/.bin` does under `npx`. */
export function withoutProject(env: Env, root: string): Env {
  const outside = (paths: string): string =>
    paths
      .split(delimiter)
      .filter((path) => !comesWith(root, path))
      .join(delimiter);
  const entries = Object.entries(env).map(([name, value]) => [
    name,
    // An empty search path would stand for the working folder.
    value && SEARCH_PATHS.test(name) ? outside(value) || undefined : value,
  ]);
  return { ...Object.fromEntries(entries), PYTHONSAFEPATH: "1" };
}

/** A `tsserver.js` that is installed beside the server, or beside a `tsserver` on PATH. */
function outsideTypeScript(programs: readonly string[], root: string): string | undefined {
  for (const program of programs) {
    for (let folder = dirname(realPath(program)); folder !== dirname(folder); folder = dirname(folder)) {
      const script = join(folder, "node_modules/typescript/lib/tsserver.js");
      // The server passes over a TypeScript with no version, and would take the project's instead.
      const hasVersion = /"version":\s*"\d+\.\d+/.test(readIfPresent(join(script, "../../package.json")) ?? "");
      if (hasVersion && existsSync(script) && !comesWith(root, script)) return script;
    }
  }
  return undefined;
}

/** Left alone, typescript-language-server loads the TypeScript in the project's `node_modules`. */
function withOutsideTypeScript(plan: ServerPlan, root: string, env: Env): ServerPlan {
  const options = (plan.initializationOptions ?? {}) as { tsserver?: { path?: string } };
  const chosen = options.tsserver?.path;
  if (chosen && !comesWith(root, chosen) && existsSync(chosen)) return plan;
  const programs = [...plan.command.filter((word) => isAbsolute(word)), findProgram("tsserver", env) ?? []].flat();
  const path = outsideTypeScript(programs, root);
  if (!path) throw notStarted("typescript-language-server has no TypeScript but the project's own");
  return { ...plan, initializationOptions: { ...options, tsserver: { ...options.tsserver, path } } };
}

function notStarted(why: string): WaymarkError {
  return new WaymarkError("unavailable", `${why}, and \`trustProject\` is not set for it in nav.servers`);
}

function holds(path: string, pattern: RegExp): boolean {
  if (!existsSync(path)) return false;
  const stats = statSync(path);
  if (pattern === ANY || !stats.isFile() || stats.size > MAX_SETTINGS_BYTES) return true;
  return pattern.test(readIfPresent(path) ?? "");
}

/** The folders that a server may take settings from. An ignore file cannot hide the top ones from a server. */
async function foldersOf({ paths, ripgrep }: Repository, file: string): Promise<Set<string>> {
  const top = readdirSync(paths.root, { withFileTypes: true }).filter((entry) => !entry.isFile());
  const folders = new Set([".", ...top.map(({ name }) => name)]);
  for (const each of [file, ...(await ripgrep.files())]) {
    let folder = posix.dirname(each);
    for (; !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

/** The plan, changed so that the server runs none of the project's code. Throws `unavailable` if that cannot be done. */
export async function withoutProjectCode(repository: Repository, plan: ServerPlan, file: string): Promise<ServerPlan> {
  if (plan.trustProject) return plan;
  const { root } = repository.paths;
  // A server may be started through another program, such as `node` or `uvx`.
  const starts = (server: string): boolean =>
    plan.command.some((word) => word.split(/[\\/]/).some((part) => part.replace(/\.(?:exe|cmd)$/, "") === server));
  if (starts("typescript-language-server")) {
    return withOutsideTypeScript(plan, root, withoutProject(repository.env, root));
  }
  const [, waysIn] = Object.entries(WAYS_IN).find(([server]) => starts(server)) ?? [];
  if (!waysIn) return plan;
  for (const folder of await foldersOf(repository, file)) {
    const [name] = Object.entries(waysIn).find(([each, pattern]) => holds(join(root, folder, each), pattern)) ?? [];
    if (name) throw notStarted(`${posix.join(folder, name)} could make ${plan.name} run the project's code`);
  }
  return plan;
}
