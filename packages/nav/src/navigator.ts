import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Anchor,
  type AnchorCheck,
  type Bounded,
  type OpenOptions,
  openWorkspace,
  resolveHome,
  WaymarkError,
} from "@x/core";
import { openDiskCache } from "./files/cache.ts";
import { createFormats } from "./files/formats.ts";
import { keepListing } from "./files/kept-listing.ts";
import { createPaths } from "./files/paths.ts";
import type { Repository } from "./files/repository.ts";
import { createRipgrep } from "./files/ripgrep.ts";
import { createSources } from "./files/sources.ts";
import { type SearchOptions, type SearchResult, search } from "./find/search.ts";
import { type SymbolOptions, type Symbols, symbols } from "./find/symbols.ts";
import type { GraphOptions, ImportGraph } from "./graph/imports.ts";
import type { MapOptions, RepositoryMap } from "./graph/map.ts";
import type { Indexer } from "./indexing/indexer.ts";
import type { CustomLanguage } from "./languages/language.ts";
import type { FindOptions, Found } from "./locate/find.ts";
import { createSyntaxReader, type ParseMode } from "./parse/reader.ts";
import { type Outline, type OutlineOptions, outline } from "./read/outline.ts";
import { type Excerpt, type ShowOptions, show } from "./read/show.ts";
import type { ServerSettings } from "./servers/known.ts";
import type { Lookup, LookupOptions } from "./servers/lookup.ts";
import { createServerPool } from "./servers/pool.ts";
import type { Relation } from "./servers/relations.ts";
import { abortable, type CallOptions, hiding } from "./signal.ts";

/** Options of `openNavigator`. */
export interface NavigatorOptions extends OpenOptions {
  /** The folder that is searched and that results are named from. By default the top of the worktree around `cwd`. */
  root?: string | undefined;
  /** Where relative paths are looked for first. `root`, by default, or else the process's folder. */
  cwd?: string | undefined;
  /** Refuses any path or link that leads outside the root. On by default. */
  confine?: boolean | undefined;
  /** Where parsed files are cached, `cache` in Waymark's home by default. `false` keeps them in memory only. */
  cacheDir?: string | false | undefined;
  /**
   * `child`, the default, parses in a child process and is safe in any host. `in-process` starts sooner, but turns off
   * V8's optimising compiler for all WebAssembly in the process, so use it only in a process of your own.
   */
  parse?: ParseMode | undefined;
  /** Language servers that replace those found on PATH. Never pass settings that come from an untrusted repository. */
  servers?: ServerSettings | undefined;
  /** How long one lookup waits for a server, 30 seconds by default. */
  serverTimeoutMs?: number | undefined;
  languages?: readonly CustomLanguage[] | undefined;
  /** For a bundled program: a copy of the package's `dist/assets`. */
  assets?: string | undefined;
}

/** Reads a repository, and never writes to it. Every answer is of the files as they are at the time of the call. */
export interface Navigator extends AsyncDisposable {
  /** The real path of the root. */
  readonly root: string;
  /** The files and items that best match a sentence, an error or a whole issue. */
  find(text: string, options?: FindOptions): Promise<Found>;
  /** The files and definitions that matter most, fitted to a budget. */
  map(options?: MapOptions): Promise<RepositoryMap>;
  /** The items of files, folders or `FILE::ITEM`. */
  outline(targets: string | readonly string[], options?: OutlineOptions): Promise<Outline>;
  /** The source of `FILE::A::b`, `FILE::a.b`, `FILE:10-40`, the item around `FILE:10`, or a whole `FILE`. */
  show(target: string, options?: ShowOptions): Promise<Bounded<Excerpt>>;
  /** Definitions by name: exact before similar, and source before tests. */
  symbols(name: string, options?: SymbolOptions): Promise<Symbols>;
  /** The lines that match any of the patterns, with the item that each lies in. */
  search(patterns: string | readonly string[], options?: SearchOptions): Promise<SearchResult>;
  /** What a file imports. */
  imports(file: string, options?: GraphOptions): Promise<ImportGraph>;
  /** What imports a file. */
  dependents(file: string, options?: GraphOptions): Promise<ImportGraph>;
  /** Asks a language server about `NAME`, `FILE::ITEM`, `FILE:LINE::NAME` or `FILE:LINE:COLUMN`. */
  lookup(relation: Relation, target: string, options?: LookupOptions): Promise<Lookup>;
  /** A hash of an item, key, section or file that ignores comments and formatting. */
  fingerprint(target: string): Promise<string>;
  /** Anchors to `FILE::A::b`, a key, a section, the item around `FILE:10`, or a `FILE`. */
  anchor(target: string): Promise<Anchor>;
  /** Checks an `item` or `file` anchor against this root, following it if it has moved. */
  checkAnchor(anchor: Anchor): Promise<AnchorCheck>;
  /** Anchors for the paths and symbols that a text names, at most `limit` (3). */
  suggestAnchors(text: string, options?: { limit?: number | undefined }): Promise<Anchor[]>;
  /** The same navigator, but for the files that `isHidden` names from the root. No answer shows or counts them. */
  hiding(isHidden: (file: string) => boolean): Navigator;
  /** Ends the parser and every language server. A later call starts them again. */
  close(): Promise<void>;
}

const anchors = (): Promise<typeof import("./anchors/index.ts")> => import("./anchors/index.ts");

function realFolder(path: string): string {
  try {
    return realpathSync.native(`${resolve(path)}/`);
  } catch (cause) {
    throw new WaymarkError("not-found", `The folder ${path} does not exist.`, { cause });
  }
}

/** Opens the repository around `cwd`. Nothing is loaded or started until it is needed. */
export function openNavigator(options: NavigatorOptions = {}): Navigator {
  const { home, env } = options;
  const workspace = options.workspace ?? openWorkspace({ cwd: options.cwd ?? options.root, home, env });
  return navigatorOf({
    ...options,
    root: options.root ?? workspace.root,
    cwd: workspace.cwd,
    cacheDir: options.cacheDir ?? join(workspace.home, "cache"),
  });
}

function navigatorOf(options: NavigatorOptions): Navigator {
  const { env = process.env, languages = [], servers: settings = {} } = options;
  const assets = options.assets && resolve(options.assets);
  const cwd = realFolder(options.cwd ?? options.root ?? ".");
  const root = options.root ? realFolder(options.root) : cwd;
  const paths = createPaths(root, cwd, options.confine ?? options.root !== undefined);
  const formatOf = createFormats(languages, paths.place);
  const disk = openDiskCache(
    options.cacheDir ?? join(resolveHome(env), "cache"),
    JSON.stringify([root, languages]),
    assets,
  );
  const syntax = createSyntaxReader(options.parse ?? "child", assets);
  const sources = createSources(paths, formatOf, syntax, disk);
  const kept = keepListing(root);
  const ripgrep = createRipgrep(paths, env, { assets, kept });
  const repository: Repository = { paths, formatOf, sources, ripgrep, kept, disk, env, syntax, assets };
  const pool = createServerPool(repository, options.serverTimeoutMs ?? 30_000);
  let indexer: Promise<Indexer> | undefined;
  let standings: ((file: string) => number) | undefined;
  const index: Indexer = async (...args) => {
    // A listing that fails while the indexer loads is reported by the indexer.
    Promise.resolve(args[1]).catch(() => undefined);
    indexer ??= import("./indexing/indexer.ts").then(({ createIndexer }) => createIndexer());
    return (await indexer)(...args);
  };
  async function close(): Promise<void> {
    await pool.close();
    await syntax.close();
  }
  let checker: Promise<Navigator["checkAnchor"]> | undefined;
  async function checkAnchor(anchor: Anchor): Promise<AnchorCheck> {
    checker ??= anchors().then(({ createAnchorChecker }) => createAnchorChecker(repository));
    return (await checker)(anchor);
  }
  const viewOf = (narrow: (view: Repository) => Repository): Navigator => {
    const call = <T>({ signal }: CallOptions, work: (view: Repository) => Promise<T>): Promise<T> =>
      abortable(repository, signal, (view) => work(narrow(view)));
    return {
      root,
      hiding: (isHidden) => viewOf((view) => hiding(narrow(view), isHidden)),
      find: (text, given = {}) =>
        call(given, async (view) => {
          const { createStandings, find } = await import("./locate/find.ts");
          standings ??= createStandings(repository);
          return find(view, { index, standings }, text, given);
        }),
      map: (given = {}) => call(given, async (view) => (await import("./graph/map.ts")).map(view, index, given)),
      outline: (targets, given = {}) => call(given, (view) => outline(view, [targets].flat(), given)),
      show: (target, given = {}) => call(given, (view) => show(view, target, given)),
      symbols: (name, given = {}) => call(given, (view) => symbols(view, name, given)),
      search: (patterns, given = {}) => call(given, (view) => search(view, [patterns].flat(), given)),
      imports: (file, given = {}) =>
        call(given, async (view) => (await import("./graph/imports.ts")).imports(view, file, given)),
      dependents: (file, given = {}) =>
        call(given, async (view) => (await import("./graph/imports.ts")).dependents(view, index, file, given)),
      lookup: (relation, target, given = {}) =>
        call(given, async (view) =>
          (await import("./servers/lookup.ts")).lookup(view, { pool, settings }, relation, target, given),
        ),
      fingerprint: async (target) => {
        const { print, around = "" } = await (await anchors()).fingerprintTarget(repository, target);
        return print + around;
      },
      anchor: async (target) => (await anchors()).makeAnchor(repository, target),
      checkAnchor,
      suggestAnchors: async (text, { limit = 3 } = {}) => (await anchors()).suggestAnchors(repository, text, limit),
      close,
      [Symbol.asyncDispose]: close,
    };
  };
  return viewOf((view) => view);
}
