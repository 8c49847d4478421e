import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describeError, WaymarkError } from "../errors.ts";
import { confine } from "../files/confine.ts";
import { writeDurably } from "../files/durable.ts";
import { hashOf } from "../hash.ts";
import { decodeText } from "../text/decode.ts";
import type { RepositoryContent } from "../trust/trust.ts";
import { formatShared, parseShared, type SharedDocument } from "./document.ts";

/** A revision as it lies in the worktree. It is data until a person has accepted it. */
export interface SharedFile extends SharedDocument, RepositoryContent {
  /** Names the content, whatever its encoding and line endings. */
  revision: string;
}

/** Shared files, and one message for each that could not be used. */
export interface SharedFiles {
  files: SharedFile[];
  problems: string[];
}

/** What sharing one record or decision did. */
export interface Published {
  id: string;
  /** The path from the root of the file that holds its present state. */
  file: string;
  /** `false` if that file was already there. */
  written: boolean;
}

/** One folder below `.waymark/shared/`. */
export interface SharedFolder {
  /** Every revision, in order of name. */
  read(): SharedFiles;
  /** The latest revisions that `wanted` picks, less those for which `check` throws. */
  arrivals(wanted: (file: SharedFile) => boolean, check: (file: SharedFile) => unknown): SharedFiles;
  /** Adds a revision. Equal revisions have equal names and bytes in every clone. */
  write(document: SharedDocument): SharedFile;
  /** Deletes every revision of `id`, and returns their paths. */
  remove(id: string): string[];
}

const MAX_FILE_BYTES = 1 << 20;

// The letter keeps a hash of digits alone from being read as a number.
const revisionOf = (document: SharedDocument): string => `r${hashOf(formatShared(document), 15)}`;

/** The revisions that no other one replaces. Two for one id mean that clones changed it independently. */
export function latestRevisions(files: readonly SharedFile[]): SharedFile[] {
  const replaced = new Set(files.flatMap(({ id, replaces }) => replaces.map((revision) => `${id} ${revision}`)));
  return files.filter(({ id, revision }) => !replaced.has(`${id} ${revision}`));
}

/** Opens `.waymark/shared/<section>` in the worktree at `root`. Links are never followed out of the worktree. */
export function openSharedFolder(root: string, section: string): SharedFolder {
  const folder = `.waymark/shared/${section}`;
  const list = (): string[] => (existsSync(join(root, folder)) ? readdirSync(confine(root, folder)).sort() : []);
  const skipped = (name: string, error: unknown): string =>
    `Skipped ${name}: ${describeError(error).split("\n")[0]?.replace(/\.$/, "")}.`;

  function load(name: string): SharedFile {
    const stats = lstatSync(join(root, name));
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
      throw new WaymarkError("refused", "it is not a regular file under 1 MiB");
    }
    const content = decodeText(readFileSync(join(root, name)));
    const document = parseShared(content);
    const revision = revisionOf(document);
    // A file that was edited in place, as in a pull request, follows the revision that it is named for.
    const named = /\.(r[0-9a-f]{15})\.md$/.exec(name)?.[1];
    const replaces = named && named !== revision ? [...document.replaces, named] : document.replaces;
    return { ...document, replaces, name, content, revision };
  }

  function gather<T>(items: T[], nameOf: (item: T) => string, use: (item: T) => SharedFile): SharedFiles {
    const found: SharedFiles = { files: [], problems: [] };
    for (const item of items) {
      try {
        found.files.push(use(item));
      } catch (error) {
        found.problems.push(skipped(nameOf(item), error));
      }
    }
    return found;
  }

  function read(): SharedFiles {
    try {
      const names = list().filter((name) => name.endsWith(".md") && name !== "README.md");
      return gather(
        names.map((name) => `${folder}/${name}`),
        String,
        load,
      );
    } catch (error) {
      return { files: [], problems: [skipped(folder, error)] };
    }
  }

  return {
    read,
    arrivals(wanted, check) {
      const all = read();
      const checked = (file: SharedFile): SharedFile => {
        check(file);
        return file;
      };
      const { files, problems } = gather(latestRevisions(all.files).filter(wanted), (file) => file.name, checked);
      return { files, problems: [...all.problems, ...problems] };
    },
    write(document) {
      const content = formatShared(document);
      const revision = revisionOf(parseShared(content));
      const name = `${folder}/${document.id}.${revision}.md`;
      const file = confine(root, name);
      if (!existsSync(file)) writeDurably(file, content, { isPrivate: false });
      const written = load(name);
      if (written.revision === revision) return written;
      throw new WaymarkError("refused", `${name} has been edited, and was left as it is.`, {
        hint: "Accept the edit with `waymark trust`, or delete the file, and share again.",
      });
    },
    remove(id) {
      const names = list()
        .filter((name) => name.startsWith(`${id}.`))
        .map((name) => `${folder}/${name}`);
      for (const name of names) rmSync(join(root, name));
      return names;
    },
  };
}
