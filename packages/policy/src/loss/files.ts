// Which files could not be had again once they were deleted.
import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { type Env, isInside } from "@x/core/internal";
import { exists } from "@x/core/shell";
import { type Uncommitted, uncommittedIn, worktreeOf } from "./worktree.ts";

/** Where a command runs, and what its caller knows of the files there. */
export interface Surroundings {
  root: string;
  env: Env;
  isOwn(path: string): boolean;
  isOwnEdit(path: string): boolean;
}

const MAX_WALKED = 5000;
/** Ignored because it is private or local, and not because it can be built again. */
const PRECIOUS =
  /^\.env(?!.*\.(?:example|sample)$)|\.(?:env|pem|key|p12|jks|keystore|db|sqlite3?|tfstate|tfvars)$|\.local(?:\.\w+)?$|^\.?(?:secrets?|credentials?|notes?|todo)(?:\.(?:md|txt|json|ya?ml|toml))?$|^(?:data|datasets?|uploads|backups?|private|\.git)$/i;
/** The folders and files that tools make, and make again. */
const BUILT =
  /^(?:dist|build|out|output|target|lib|libs|bin|obj|gen|generated|__generated__|coverage|htmlcov|vendor|deps|_build|site|_site|public|venv|env|tmp|temp|logs?|cache|bower_components|Pods|DerivedData|(?:test-results|playwright-report|storybook-static)|\.(?:venv|tox|nox|next|nuxt|svelte-kit|astro|turbo|vite|gradle|terraform|dart_tool|build|output|tmp|coverage|nyc_output|eslintcache))$|^(?:dist|build|cmake-build|bazel)[-_.]|cache$|\.(?:o|a|so|dylib|dll|exe|class|jar|wasm|pyo|egg-info|whl|tgz|log|tmp|pid|lock|out|test|map|tsbuildinfo|[cm]?js|d\.ts|swp|orig|rej|aux|toc)$|[._-](?:gen|generated|pb|pb2|min)\.\w+$|^(?:package-lock\.json|coverage\.\w+|Thumbs\.db)$/;
const CACHE = /^(?:node_modules|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.DS_Store)$|\.pyc$/;

const realOrSame = (path: string): string => (exists(path) ? realpathSync.native(path) : path);

/** A path with the links above it followed. The last part is followed only if the path ends in a slash. */
export function resolveLinks(path: string): string {
  try {
    return path.endsWith("/") ? realpathSync.native(path) : join(realpathSync.native(dirname(path)), basename(path));
  } catch {
    return path;
  }
}

/** Whether a path is scratch space. A project or a home that happens to lie in temp is not. */
export function isTemporary(path: string, { root, env }: Surroundings): boolean {
  const kept = [root, env.HOME].flatMap((folder) => (folder && folder !== "/" ? [realOrSame(folder)] : []));
  const temps = ["/tmp", "/var/tmp", env.TMPDIR ?? tmpdir()].map(realOrSame);
  return temps.some((temp) => {
    const isKept = (folder: string): boolean =>
      isInside(path, folder) || (isInside(temp, folder) && isInside(folder, path));
    return temp !== path && temp !== sep && isInside(temp, path) && !kept.some(isKept);
  });
}

/** The files at or below a path that nothing else holds a copy of. The walk stops once it has seen many. */
function foreignFiles(start: string, { isOwn }: Surroundings): string[] {
  const found: string[] = [];
  const queue = [start];
  for (const path of queue) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isSymbolicLink() || CACHE.test(basename(path))) continue;
    if (queue.length > MAX_WALKED) return found.length > 0 || isOwn(start) ? found : [start];
    if (stats.isDirectory())
      queue.push(
        ...readdirSync(path)
          .slice(0, MAX_WALKED)
          .map((name) => join(path, name)),
      );
    else if (!isOwn(path)) found.push(path);
  }
  return found;
}

function preciousIn(path: string, around: Surroundings): string[] {
  if (PRECIOUS.test(basename(path))) return foreignFiles(path, around);
  if (CACHE.test(basename(path)) || !lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(path).filter((name) => name.startsWith(".") && PRECIOUS.test(name));
  return names.flatMap((name) => foreignFiles(join(path, name), around));
}

/** Build output is known by its name or its folder's, and a compiled program by having no extension. */
function looksBuilt(path: string, { root }: Surroundings): boolean {
  const names = (isInside(root, path) ? relative(root, path) : basename(path)).split(sep);
  if (names.some((name) => BUILT.test(name) || CACHE.test(name))) return true;
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return Boolean(stats?.isFile() && stats.mode & 0o100 && !basename(path).includes("."));
}

function lostIfIgnored(path: string, around: Surroundings): string[] {
  if (looksBuilt(path, around) || PRECIOUS.test(basename(path))) return preciousIn(path, around);
  return foreignFiles(path, around).filter((file) => !looksBuilt(file, around));
}

/** What is lost with an entry that git has no commit of. */
export function lostWith({ path, state }: Uncommitted, around: Surroundings): string[] {
  if (state === "ignored") return lostIfIgnored(path, around);
  if (state === "untracked") return path.split(sep).some((name) => CACHE.test(name)) ? [] : foreignFiles(path, around);
  return (around.isOwn(path) && state === "staged") || around.isOwnEdit(path) ? [] : [path];
}

/** What is lost for good if these absolute paths are deleted. */
export function lostByDeleting(given: readonly string[], around: Surroundings): string[] {
  const paths = given.map(resolveLinks).filter((path) => exists(path) && !isTemporary(path, around));
  const byFolder = new Map<string, string[]>();
  for (const path of paths) {
    const isRepository = exists(join(path, ".git"));
    const folder = isRepository ? path : dirname(path);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), path]);
  }
  return [...byFolder].flatMap(([folder, inside]) => {
    // Git leaves a lock behind when it is killed, and deleting that is the cure.
    if (folder.split(sep).includes(".git")) return inside.filter((path) => !path.endsWith(".lock"));
    const history = inside.flatMap((path) =>
      basename(path) === ".git" ? [path] : path === folder ? [join(path, ".git")] : [],
    );
    const root = worktreeOf(folder);
    if (!root) return inside.flatMap((path) => foreignFiles(path, around));
    const entries = uncommittedIn(
      root,
      folder,
      inside.map((path) => `:(literal)${path}`),
    );
    if (!entries) return inside;
    // What is staged outlives its file. An ignored folder is listed whole, even if only a part of it is asked about.
    const doomed = entries
      .filter(({ state }) => state !== "staged")
      .flatMap((entry) => {
        const parts =
          entry.state === "ignored" ? inside.filter((path) => path !== entry.path && isInside(entry.path, path)) : [];
        if (parts.length === 0) return [entry];
        const state = PRECIOUS.test(basename(entry.path)) ? "untracked" : "ignored";
        return parts.map((path): Uncommitted => ({ path, state }));
      });
    return [...doomed.flatMap((entry) => lostWith(entry, around)), ...history.filter((path) => !around.isOwn(path))];
  });
}
