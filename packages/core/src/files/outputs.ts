// The one way to write a file that a user has named, such as an export or a backup.
import { existsSync, lstatSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { WaymarkError } from "../errors.ts";
import { hashOf } from "../hash.ts";
import { plural } from "../text/bounded.ts";
import { writeDurably } from "./durable.ts";
import { writeAtomically } from "./write.ts";

/** A file to write. */
export interface Output {
  path: string;
  content: string | Uint8Array;
}

/** Options of `writeOutputs`. */
export interface OutputOptions {
  /** Waymark's home, which remembers what was written. */
  home: string;
  /** Who writes, such as a command in one repository. It may replace only its own files. */
  writer: string;
  /** Replaces whatever is there. */
  force?: boolean;
  /** Only the owner may read the files. */
  isPrivate?: boolean;
}

const MAX_NAMED = 5;

/** A terminal, a pipe or `/dev/stdout` is written to, and never replaced. */
function isStream(path: string): boolean {
  if (/^\/dev\/(?:stdout|stderr|fd\/\d+)$/.test(resolve(path))) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  return Boolean(stats?.isCharacterDevice() || stats?.isFIFO());
}

/** The file in the home whose presence says that this writer put this content at this path. */
function receiptOf({ path, content }: Output, { home, writer }: OutputOptions): string {
  return join(home, "cache", "outputs", hashOf([writer, realpathSync(path), hashOf(content)].join("\0"), 32));
}

function mayReplace({ path, content }: Output, options: OutputOptions): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new WaymarkError("usage", `${path} is a folder.`, { hint: "Name a file." });
  if (options.force) return true;
  if (!stats?.isFile() || stats.size > 1 << 30) return false;
  const present = readFileSync(path);
  if (present.length === 0 || present.equals(Buffer.from(content))) return true;
  return existsSync(receiptOf({ path, content: present }, options));
}

function refusal(paths: readonly string[]): WaymarkError {
  const more = paths.length > MAX_NAMED ? ` and ${plural(paths.length - MAX_NAMED, "more file")}` : "";
  const names = paths.slice(0, MAX_NAMED).join(", ") + more;
  const message = `Nothing was written. This would replace ${names}, which this command did not write, or which was edited since.`;
  return new WaymarkError("refused", message, { hint: "Name another path, or add --force to overwrite." });
}

/**
 * Writes files and flushes them. If one is already there, and is not as this writer left it, it throws `refused` before
 * any is written.
 */
export function writeOutputs(outputs: readonly Output[], options: OutputOptions): void {
  const foreign = outputs.filter((output) => !isStream(output.path) && !mayReplace(output, options));
  if (foreign.length > 0) throw refusal(foreign.map(({ path }) => path));
  for (const output of outputs) {
    if (isStream(output.path)) {
      writeFileSync(output.path, output.content, { flag: "a" });
      continue;
    }
    writeDurably(output.path, output.content, { isPrivate: options.isPrivate ?? false });
    try {
      writeAtomically(receiptOf(output, options), "");
    } catch {
      // Without a receipt, replacing the file later needs `force`.
    }
  }
}
