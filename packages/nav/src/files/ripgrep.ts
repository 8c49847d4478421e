import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { type Env, WaymarkError } from "@x/core";
import { dependsOnEncoding, MAYBE_LEGACY, MAYBE_UTF16, otherEncodingOf } from "./encodings.ts";
import { createGlobTest, globArguments } from "./globs.ts";
import type { KeptListing } from "./kept-listing.ts";
import type { Paths } from "./paths.ts";
import { findRipgrep, runRipgrep } from "./rg-process.ts";
import { trackedButIgnored } from "./tracked.ts";

/** Few enough names for a command line on any system. */
const FILES_PER_RUN = process.platform === "win32" ? 100 : 1000;
const SKIPPED = ["--glob=!.git", "--glob=!node_modules", "--glob=!**/.waymark/local"];
const AS_LINES = [
  "--line-number",
  "--with-filename",
  "--no-heading",
  "--crlf",
  "--max-columns=1000",
  "--max-columns-preview",
];

/** Which files to look in. Ignore files are honoured except for what git tracks, and links are not followed. */
export interface Scope {
  /** Names of files and folders. The root, by default. */
  within?: readonly string[] | undefined;
  globs?: readonly string[] | undefined;
}

/** Lists and searches files with ripgrep. */
export interface Ripgrep {
  files(scope?: Scope): Promise<string[]>;
  /** Calls `onHit` for each matching line. Resolves to ripgrep's complaints about paths that it could not read. */
  lines(args: string[], scope: Scope, onHit: (file: string, line: number, text: string) => void): Promise<string[]>;
}

/** Takes a file's name, and the rest of what ripgrep printed for it. */
type OnFile = (file: string, rest: string) => void;

/** With `forOneCall`, what is learnt about the files is kept, so it must not outlive that call. */
interface RipgrepOptions {
  assets?: string | undefined;
  signal?: AbortSignal | undefined;
  forOneCall?: boolean;
  kept: KeptListing;
}

const nameOf = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/")).replace(/^\.\//, "");

/** Makes a `Ripgrep` for a root. */
export function createRipgrep(paths: Paths, env: Env, { assets, signal, forOneCall, kept }: RipgrepOptions): Ripgrep {
  let program: string | undefined;
  const learnt = new Map<string, unknown>();

  function once<T>(key: string, find: () => T): T {
    if (!forOneCall) return find();
    if (!learnt.has(key)) learnt.set(key, find());
    return learnt.get(key) as T;
  }

  /** Runs ripgrep on these files and folders. */
  async function run(args: string[], places: readonly string[], onFile: OnFile): Promise<string[]> {
    program ??= findRipgrep(env, assets);
    const common = ["--no-config", "--hidden", "--null", ...SKIPPED];
    if (!existsSync(join(paths.root, ".git"))) common.push("--no-require-git");
    let last = { path: "", file: "" };
    const onRecord = (record: string): void => {
      const end = record.indexOf("\0");
      const path = end < 0 ? record : record.slice(0, end);
      if (path !== last.path) last = { path, file: nameOf(path) };
      onFile(last.file, record.slice(path.length + 1));
    };
    const separator = args.includes("--line-number") ? "\n" : "\0";
    const problems: string[] = [];
    for (let at = 0; at < places.length; at += FILES_PER_RUN) {
      const some = places.slice(at, at + FILES_PER_RUN).map((file) => (file === "-" ? "./-" : file));
      const all = [...common, ...args, "--", ...some];
      problems.push(...(await runRipgrep(program, { args: all, cwd: paths.root, separator, onRecord, signal })));
    }
    return problems;
  }

  /** Runs ripgrep on a scope: on what its own walk finds, and then on the tracked files that the walk leaves out. */
  async function runIn(args: string[], scope: Scope, onFile: OnFile): Promise<string[]> {
    const { globs = [] } = scope;
    const within = scope.within?.length ? scope.within : ["."];
    for (const file of within) {
      if (!existsSync(paths.place(file))) throw new WaymarkError("not-found", `There is no file or folder ${file}.`);
    }
    const isWanted = await createGlobTest(globs);
    const seen = new Set<string>();
    const [problems, tracked] = await Promise.all([
      run([...globArguments(globs), ...args], within, (file, rest) => {
        seen.add(file);
        if (isWanted(file)) onFile(file, rest);
      }),
      once("tracked", () => trackedButIgnored(paths.root)),
    ]);
    const isWithin = (file: string): boolean =>
      within.some((folder) => folder === "." || file.startsWith(`${folder}/`));
    const missed = tracked.filter((file) => !seen.has(file) && isWithin(file) && isWanted(file));
    return [...problems, ...(await run(args, missed, onFile))];
  }

  /** The encodings of the files that `test` lists, where ripgrep would misread them. */
  function encodingsIn(scope: Scope, test: string[]): Promise<Array<[file: string, encoding: string]>> {
    return once(JSON.stringify([scope.within, scope.globs, test]), async () => {
      const found: Array<[string, string]> = [];
      await runIn(["--files-with-matches", ...test], scope, (file) => {
        const encoding = otherEncodingOf(resolve(paths.root, file));
        if (encoding) found.push([file, encoding]);
      });
      return found;
    });
  }

  async function list(scope: Scope): Promise<string[]> {
    const files: string[] = [];
    await runIn(["--files"], scope, (file) => files.push(file));
    return files.sort();
  }

  return {
    files: (scope = {}) => (scope.within?.length || scope.globs?.length ? list(scope) : kept(() => list(scope))),
    async lines(args, scope, onHit): Promise<string[]> {
      const onLine: OnFile = (file, rest) => {
        const numberEnd = rest.indexOf(":");
        const line = Number(rest.slice(0, numberEnd));
        if (line > 0) onHit(file, line, rest.slice(numberEnd + 1).trimEnd());
      };
      // ripgrep takes UTF-16 for binary and passes over it. In Windows-1252 it finds some lines, which would come twice.
      const isLegacyRead = dependsOnEncoding(args);
      const misread = encodingsIn(scope, isLegacyRead ? [...MAYBE_UTF16, ...MAYBE_LEGACY] : MAYBE_UTF16);
      const legacy = new Map(isLegacyRead ? await misread : []);
      const [found, problems] = await Promise.all([
        misread,
        runIn([...AS_LINES, ...args], scope, (file, rest) => {
          if (!legacy.has(file)) onLine(file, rest);
        }),
      ]);
      const encodings = new Map(found);
      for (const encoding of new Set(encodings.values())) {
        const files = [...encodings.keys()].filter((file) => encodings.get(file) === encoding);
        problems.push(...(await run([...AS_LINES, `--encoding=${encoding}`, ...args], files, onLine)));
      }
      return problems;
    },
  };
}
