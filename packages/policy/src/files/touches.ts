// The files that a command line reads and writes, found from what the table of programs says and from the disk.
import { existsSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { Env } from "@x/core";
import { pathFromRoot, smallText } from "@x/core/internal";
import { type Arg, type Call, globPattern, parseOptions, pathsOf } from "@x/core/shell";
import { judgementsOf } from "../review/judge.ts";
import { type Command, readCommand } from "../review/line.ts";
import { foundBy } from "../review/programs/find.ts";
import { matchedBy } from "../review/programs/git-files.ts";
import { changedByDiff } from "../review/programs/patches.ts";
import { type FileUse, type FileWrite, type Listing, usesOf } from "../review/rule.ts";
import { filesBelow } from "./below.ts";
import { namesInArchive, untrackedAt } from "./listed.ts";

/** A file or folder that one command of a line uses. */
export interface Touch {
  how: "reads" | FileWrite["how"];
  /** Absolute. */
  path: string;
  /** The command's place among the line's calls. */
  index: number;
  /** The path rests on a variable or a folder that is only known when the command runs. */
  isGuess: boolean;
  /** Only files with certain names are used, so the path itself is not. */
  isNarrowed: boolean;
  /** If the path is a folder, the files in it that are used. It walks the disk. */
  below?(): string[];
}

const MAX_PATCH_BYTES = 32 << 20;
const LISTS_FILES = /^(?:find|ls|git ls-files|(?:git )?(?:grep|rg) -\w*l\w*)(?: |$)/;

interface Place {
  cwd: string;
  env: Env;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** What a word names. One that cannot be known, or a glob with no match, is taken as it is written. */
function locate(arg: Arg, folder: string | undefined, { cwd, env }: Place): { paths: string[]; isGuess: boolean } {
  const known = pathsOf(arg, folder, env);
  if (known?.length) return { paths: known.map((path) => resolve(path)), isGuess: false };
  const written = (arg.patterns ?? [arg.value]).map((path) =>
    path.replace(/^~\+/, () => cwd).replace(/^\$(?:PWD|\{PWD\}|\(pwd\))/, "."),
  );
  return { paths: written.filter(Boolean).map((path) => resolve(folder ?? cwd, path)), isGuess: true };
}

/** The places whose files a command lists. */
function listedBy(call: Call): FileUse[] {
  const { program, words } = call;
  const args = words.slice(1);
  const searched = judgementsOf(call).flatMap(({ opens = [] }) => opens);
  if (searched.length > 0) return searched.map((use) => ({ ...use, deep: true }));
  if (program === "find") {
    const { paths, names, except } = foundBy(args);
    return paths.map((path) => ({ path, deep: true, names, except }));
  }
  const { operands } = parseOptions(args);
  if (program === "git" && operands[0]?.value === "ls-files") return matchedBy(operands.slice(1));
  const shown = { deep: true, skipsIgnored: program === "git", except: program === "ls" ? [".*"] : [] };
  return operands.map((path) => ({ path, ...shown }));
}

/** The commands that are piped into the one at `at`. */
function pipedInto(at: number, calls: readonly Call[]): Call[] {
  const first = calls.slice(0, at).findLastIndex(({ output }) => output !== "piped") + 1;
  return calls.slice(first, at);
}

/** The commands that supply a word which is only known when it runs: to `xargs`, a loop or a substitution. */
function suppliersOf({ value }: Arg, call: Call, calls: readonly Call[], source: string): Call[] {
  let launcher = call.parent;
  while (launcher && launcher.program !== "find" && launcher.program !== "xargs") launcher = launcher.parent;
  if (launcher) return launcher.program === "find" ? [launcher] : pipedInto(calls.indexOf(launcher), calls);
  const variable = /^\$\{?(\w+)\}?$/.exec(value)?.[1];
  const reader = calls.findIndex(({ program, words }) => program === "read" && words.at(-1)?.value === variable);
  if (reader >= 0) return pipedInto(reader, calls);
  const given = variable ? new RegExp(`\\b(?:for ${variable} in |${variable}=)"?(.*)`).exec(source)?.[1] : value;
  const program = /^(?:\$\(|`) *(\w+) /.exec(given ?? "")?.[1];
  return calls.filter((each) => each.program === program && each.output !== "shown" && LISTS_FILES.test(each.text));
}

function usedBelow(folder: string, { names, except = [], skipsIgnored }: FileUse): string[] {
  const wanted = names?.map(globPattern);
  const unwanted = except.map(globPattern);
  return filesBelow(folder, skipsIgnored).filter((file) => {
    const parts = relative(folder, file).split(sep);
    const isNamedBy = (pattern: RegExp): boolean => parts.some((part) => pattern.test(part));
    return (wanted?.some(isNamedBy) ?? true) && !unwanted.some(isNamedBy);
  });
}

/** Where each source lands: inside the destination if that is a folder, and otherwise at the destination itself. */
function landings(
  use: FileWrite,
  target: string,
  folder: string | undefined,
  place: Place,
): Array<Pick<Touch, "path" | "below"> & Partial<Touch>> {
  const intoFolder = isFolder(target) || use.path.value.endsWith("/") || (use.sources?.length ?? 0) > 1;
  return (use.sources ?? []).flatMap((source) =>
    locate(source, folder, place).paths.map((from) => {
      const givesContents = /(?:^|\/)\.$/.test(source.value);
      const path = intoFolder && !givesContents ? join(target, basename(from)) : target;
      const copied = (): string[] => usedBelow(from, use).map((file) => join(path, relative(from, file)));
      const pruned = (): string[] =>
        usedBelow(path, use).filter((file) => !existsSync(join(from, relative(path, file))));
      return use.how === "removes" ? { path, below: pruned, isNarrowed: true } : { path, below: copied };
    }),
  );
}

/** What changes at or below `path`, by a listing. The command starts in `start`, and works in `folder`. */
function listedAt(
  path: string,
  listing: Listing,
  { start, folder }: { start?: string; folder?: string },
  place: Place,
): Array<Pick<Touch, "path"> & Partial<Touch>> {
  if (listing.kind === "untracked") {
    const removed = untrackedAt(path, isFolder(path), listing);
    return removed.map((each) => ({ path: each, isNarrowed: true, below: () => filesBelow(each) }));
  }
  const { kind, strip } = listing;
  // Some programs look for the file before they change folder, and some afterwards.
  const file = [start, folder].flatMap((from) => locate(listing.file, from, place).paths).find(existsSync);
  if (kind === "patch") {
    const changes = changedByDiff(file ? smallText(file, { maxBytes: MAX_PATCH_BYTES }) : "", strip);
    return changes.map(({ path: name, how }) => ({ path: resolve(path, name.value), how }));
  }
  const below = (): string[] =>
    (file ? namesInArchive(kind, file, strip) : [])
      .map((name) => resolve(folder ?? place.cwd, name))
      .filter((each) => pathFromRoot(path, each) !== undefined);
  return [{ path, below }];
}

/** Every file and folder on this machine that a line names for reading or writing. What a script does is not seen. */
export function touchesOf(command: Command, { cwd = process.cwd(), env = process.env }: Partial<Place> = {}): Touch[] {
  const line = readCommand(command);
  const { calls } = line;
  const all = calls.map(({ call }) => call);
  const place = { cwd, env: { HOME: env.HOME, PWD: cwd } };

  function touchesFor(use: FileUse | FileWrite, call: Call, index: number): Touch[] {
    const start = call.folder === undefined ? undefined : resolve(cwd, call.folder);
    let folder = start;
    for (const next of use.folders ?? []) folder = pathsOf(next, folder, place.env)?.[0];
    const { paths, isGuess } = locate(use.path, folder, place);
    const how = "how" in use ? use.how : "reads";
    const common = { how, index, isGuess, isNarrowed: Boolean(use.names ?? use.except?.length) } as const;
    return paths.flatMap((path): Touch[] => {
      if ("how" in use && use.listing) {
        return listedAt(path, use.listing, { start, folder }, place).map((listed) => ({ ...common, ...listed }));
      }
      if ("how" in use && use.sources?.length) {
        return landings(use, path, folder, place).map((landing) => ({ ...common, ...landing }));
      }
      const isNarrowed = common.isNarrowed && isFolder(path);
      return [{ ...common, path, isNarrowed, ...(use.deep && { below: () => usedBelow(path, use) }) }];
    });
  }

  return calls.flatMap(({ call, judgements }, index) => {
    if (call.elsewhere) return [];
    return judgements.flatMap(usesOf).flatMap((use) => {
      const supplied =
        use.path.computed && !use.path.patterns
          ? suppliersOf(use.path, call, all, String(line.source)).flatMap(listedBy)
          : [];
      const filled = supplied.flatMap((source) => touchesFor({ ...use, ...source, sources: [] }, call, index));
      return [...touchesFor(use, call, index), ...filled.map((touch) => ({ ...touch, isGuess: true }))];
    });
  });
}

/** The absolute paths that a command line plainly `writes`, and all its `other` words that could be paths. */
export function filesNamed(command: Command, cwd: string): { writes: string[]; other: string[] } {
  const line = readCommand(command);
  const written = touchesOf(line, { cwd }).filter(
    ({ how, isGuess }) => !isGuess && (how === "edits" || how === "replaces"),
  );
  const writes = written.map(({ path }) => path);
  const other = line.calls.flatMap(({ call: { words, folder, elsewhere } }) => {
    if (elsewhere || folder === undefined) return [];
    const short = words.slice(1).filter(({ exact, value }) => exact && value.length < 256 && !value.includes("\n"));
    const values = short.map(({ value }) => value.replace(/^--[\w-]+=/, "")).filter((value) => /^[^-]/.test(value));
    return values.map((value) => resolve(cwd, folder, value));
  });
  return { writes, other: other.filter((path) => !writes.includes(path)) };
}
