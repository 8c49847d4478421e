// Settings that git ignores, such as `.env`, decide a check's result as much as the code does.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { findGit, readGit } from "@x/core/internal";
import { quietly } from "../quietly.ts";

const MAX_FILES = 200;
const COARSE_CLOCK_MS = 2000;
const BY_FORMAT =
  /^\.env|^\.\w+rc(?:\.|$)|^\.dev\.vars|^\.[\w-]+-versions?$|\.(?:env|ya?ml|toml|ini|cfg|conf|cnf|config|properties|tfvars|json[c5]?|local)$/i;
const BY_NAME =
  /(?:^|[._-])(?:conf|config|configuration|settings|secrets?|credentials|env|local|overrides?)(?:[._-]|$)/i;
/** What a check writes is its result, and no input. */
const OUTPUT =
  /report|result|coverage|cache|junit|stats|timing|output|\.(?:log|out|pyc|o|d|class|map|tsbuildinfo|status|db|sqlite3?|swp|bak|tmp|pid)$/i;
/** Editors and agents rewrite their own settings all the time. */
const OTHER_TOOLS = /(?:^|\/)\.(?:claude|codex|cursor|pi|vscode|idea|waymark)\//;
const SETTINGS_FOLDER = /^\.?(?:conf|configs?|settings|secrets?|credentials|envs|instance|local)$/i;

function isSettings(path: string): boolean {
  const name = posix.basename(path);
  return (BY_FORMAT.test(name) || BY_NAME.test(name)) && !OUTPUT.test(name) && !OTHER_TOOLS.test(path);
}

function filesIn(root: string, folder: string): string[] {
  if (!SETTINGS_FOLDER.test(posix.basename(folder))) return [];
  const entries = quietly(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.isDirectory() && !OUTPUT.test(entry.name)).map(({ name }) => folder + name);
}

/** The marks are in git's index, so git is asked again only when that has been rewritten. */
let lastMarked: { index: string; paths: string[] } | undefined;

function stampOfIndex(root: string): string | undefined {
  const file = process.env.GIT_INDEX_FILE ?? join(findGit(root)?.dir ?? root, "index");
  const stats = statSync(resolve(root, file), { throwIfNoEntry: false });
  // Where file times are coarse, a young index can be rewritten without showing it.
  const isSettled = stats && Date.now() - stats.ctimeMs > COARSE_CLOCK_MS;
  return isSettled ? [root, stats.ino, stats.size, stats.ctimeMs].join() : undefined;
}

/** Tracked settings whose edits git was told to overlook, with `--assume-unchanged` or `--skip-worktree`. */
function markedSettings(root: string): string[] {
  const index = stampOfIndex(root);
  if (index && lastMarked?.index === index) return lastMarked.paths;
  const rows = readGit(root, ["ls-files", "-v", "-z"])?.split("\0");
  const paths =
    rows
      ?.filter((row) => /^[a-zS] /.test(row))
      .map((row) => row.slice(2))
      .filter(isSettings) ?? [];
  if (index && rows) lastMarked = { index, paths };
  return paths;
}

/** The settings files whose edits `git status` does not show. Among the `ignored` paths, a folder's ends in `/`. */
export function unseenSettings(root: string, ignored: readonly string[]): string[] {
  const files = ignored.flatMap((path) => (path.endsWith("/") ? filesIn(root, path) : [path].filter(isSettings)));
  // A sparse checkout marks the files that it leaves out in the same way.
  const overlooked = markedSettings(root).filter((path) => existsSync(join(root, path)));
  const depth = (path: string): number => path.split("/").length;
  return [...files, ...overlooked].sort((a, b) => depth(a) - depth(b)).slice(0, MAX_FILES);
}
