import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../errors.ts";
import { confine, isInside, pathFromRoot } from "../files/confine.ts";
import { formatBytes } from "../text/bounded.ts";
import { decodeText, looksBinary } from "../text/decode.ts";
import { stripControls } from "../text/escape.ts";

const MAX_BYTES = 8 << 20;

/** Reads files that other programs wrote. It never writes and never throws: a fault goes to `problems`, once. */
export interface DocumentReader {
  /** `undefined` if there is nothing at the path that may be read. */
  kindOf(path: string): "file" | "folder" | undefined;
  /** As `decodeText` gives it, less controls; `undefined` if it is missing, too large, binary or unreadable. */
  text(file: string): string | undefined;
  /** The paths in a folder whose names match, in order. Hidden files are left out. */
  list(folder: string, names: RegExp): string[];
  /** A path as it is shown and stored: from the root with `/` if it lies there. */
  name(path: string): string;
  report(path: string, problem: string, line?: number): void;
  readonly problems: ReadonlySet<string>;
}

/** With `confined`, a link from inside `root` to outside it is not followed: a repository must not pick what we read. */
export function openDocumentReader({ root, confined }: { root: string; confined: boolean }): DocumentReader {
  const problems = new Set<string>();
  const texts = new Map<string, string | undefined>();
  const name = (path: string): string => pathFromRoot(root, path) ?? path;
  const report = (path: string, problem: string, line?: number): undefined => {
    problems.add(`${name(path)}${line ? `:${line}` : ""}: ${problem}`);
  };

  function attempt<T>(path: string, read: (stats: Stats) => T): T | undefined {
    try {
      const stats = statSync(path);
      if (confined && isInside(root, path)) confine(root, path);
      return read(stats);
    } catch (error) {
      const code = errorCode(error);
      if (code === "ENOENT" || code === "ENOTDIR") return undefined;
      if (code === "refused") return report(path, "it links outside the workspace, and is read only if you name it");
      return report(path, `it cannot be read (${code ?? String(error)})`);
    }
  }

  function load(file: string, stats: Stats): string | undefined {
    if (!stats.isFile()) return report(file, "it is not a regular file");
    if (stats.size > MAX_BYTES)
      return report(file, `it is ${formatBytes(stats.size)}, and the limit is ${formatBytes(MAX_BYTES)}; split it`);
    const bytes = readFileSync(file);
    return looksBinary(bytes) ? report(file, "it is not a text file") : stripControls(decodeText(bytes));
  }

  return {
    name,
    report,
    problems,
    kindOf: (path) => attempt(path, (stats) => (stats.isDirectory() ? "folder" : "file")),
    text(file) {
      if (!texts.has(file))
        texts.set(
          file,
          attempt(file, (stats) => load(file, stats)),
        );
      return texts.get(file);
    },
    list: (folder, names) =>
      (attempt(folder, () => readdirSync(folder)) ?? [])
        .filter((entry) => !entry.startsWith(".") && names.test(entry))
        .sort()
        .map((entry) => join(folder, entry)),
  };
}
