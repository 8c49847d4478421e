// Programs that put files in a new place.
import { exact } from "@x/core/shell";
import { lastNames, type Options, parseOptions } from "../options.ts";
import {
  type Arg,
  changing,
  destructive,
  each,
  type FileUse,
  type FileWrite,
  type Judgement,
  type Rule,
  unknown,
  writing,
} from "../rule.ts";

const VALUED = "-t -S -m -o -g --target-directory --suffix --mode --owner --group";

/** The sources and the destination of `cp` and its kind. `writes` is empty if there is no destination. */
function transfer(args: Arg[]): { sources: Arg[]; writes: FileWrite[] } {
  const options = parseOptions(args, VALUED);
  const [folder] = options.values("-t --target-directory");
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const path = folder ?? options.operands.at(-1);
  if (!path || sources.length === 0) return { sources, writes: [] };
  const keepsOld = options.has("-n -i -b --interactive --no-clobber --backup --ignore-existing");
  const how = keepsOld ? "edits" : "replaces";
  return { sources, writes: [{ path, how, sources: options.has("-T --no-target-directory") ? [] : sources }] };
}

const whole = (paths: Arg[]): FileUse[] => paths.map((path) => ({ path, deep: true }));

const copy: Rule = (args) => {
  const { sources, writes } = transfer(args);
  return { ...writing("creates or replaces files", writes), opens: whole(sources) };
};

export function move(args: Arg[]): Judgement {
  const { sources, writes } = transfer(args);
  const removed = whole(sources).map((source): FileWrite => ({ ...source, how: "removes" }));
  return writing("moves or replaces files", [...writes, ...removed]);
}

const link: Rule = (args) => {
  const options = parseOptions(args, VALUED);
  // With one operand, the link is made in this folder.
  const isAlone = options.operands.length === 1 && !options.has("-t --target-directory");
  const { writes } = transfer(isAlone ? [...args, exact(".")] : args);
  const how = options.has("-f --force") ? "replaces" : "edits";
  return writing(
    "makes links",
    writes.map((write) => ({ ...write, how })),
  );
};

const rsync: Rule = (args) => {
  const valued = "-e --exclude --include --filter --rsh";
  const options = parseOptions(args, valued);
  if (options.has("-n --dry-run")) return writing("copies files");
  const sources = options.operands.slice(0, -1);
  const path = options.operands.at(-1);
  const isLocal = path && !/^[\w@.-]+:/.test(path.value);
  // A source that ends in a slash stands for what it holds.
  const contents = sources.map((source) =>
    source.value.endsWith("/") ? { ...source, value: `${source.value}.` } : source,
  );
  const except = lastNames(options.values("--exclude"));
  const opens = whole(sources).map((use) => ({ ...use, except }));
  const prunes = args.some(({ value }) => value.startsWith("--del"));
  const moves = options.has("--remove-source-files");
  const writes: FileWrite[] = isLocal ? [{ path, how: "replaces", sources: contents, except }] : [];
  if (isLocal && prunes)
    writes.push({
      path,
      how: "removes",
      sources: contents,
      except: args.some(({ value }) => value === "--delete-excluded") ? [] : except,
    });
  if (moves) writes.push(...opens.map((use): FileWrite => ({ ...use, how: "removes" })));
  return { ...(prunes || moves ? destructive("deletes files") : writing("copies files")), writes, opens };
};

/** The name under which a download is saved, unless it is given one. */
function downloaded(urls: Arg[], folder: Arg | undefined, how: FileWrite["how"]): FileWrite[] {
  const names = urls.flatMap(({ value }) => /^\w+:\/\/[^?#]*\/([^/?#]+)/.exec(value)?.[1] ?? []);
  return names.map((name) => ({ path: exact(name), how, folders: folder && [folder] }));
}

const CURL_DATA = "-d -H --data --data-binary --data-ascii --data-urlencode --json --header";
const CURL_FORM = "-F --form";
const CURL_FILE = "-T -K --upload-file --config";

/** The files that curl sends: `-d @FILE`, `-F NAME=@FILE` and `-T FILE`. */
function uploaded(options: Options): FileUse[] {
  const after = (names: string, lead: RegExp): Arg[] =>
    options.values(names).flatMap((arg) => {
      const value = arg.value.replace(lead, "").replace(/;.*/, "");
      return lead.test(arg.value) ? { ...arg, value, patterns: arg.patterns && [value] } : [];
    });
  const paths = [...after(CURL_DATA, /^\w*@/), ...after(CURL_FORM, /^(?:[^=]*=)?[@<]/), ...options.values(CURL_FILE)];
  return paths.map((path) => ({ path }));
}

const curl: Rule = (args) => {
  const valued = `-X -o -u -A -D -c --request --output --output-dir ${CURL_DATA} ${CURL_FORM} ${CURL_FILE}`;
  const options = parseOptions(args, valued);
  if (options.values("-X --request").some((arg) => /^delete$/i.test(arg.value))) return destructive("sends a DELETE");
  const [folder] = options.values("--output-dir");
  const named = options.values("-o --output").filter((arg) => arg !== folder);
  const writes = [
    ...changing(named, "replaces").map((write) => ({ ...write, folders: folder && [folder] })),
    ...(options.has("-O --remote-name") ? downloaded(options.operands, folder, "replaces") : []),
  ];
  const saves = options.has("-o -O --output --remote-name");
  return { ...(saves ? writing("saves a download", writes) : unknown("talks to a server")), opens: uploaded(options) };
};

const wget: Rule = (args) => {
  const options = parseOptions(args, "-O -P -o --output-document --directory-prefix --post-file --body-file");
  const named = options.values("-O --output-document");
  const [folder] = options.values("-P --directory-prefix");
  const writes = named.length > 0 ? changing(named, "replaces") : downloaded(options.operands, folder, "edits");
  const opens = options.values("--post-file --body-file").map((path) => ({ path }));
  return { ...writing("saves a download", writes), opens };
};

export const COPIERS: Record<string, Rule> = {
  ...each("cp scp", copy),
  ...each("ln link", link),
  mv: move,
  install(args, call) {
    const options = parseOptions(args, VALUED);
    return options.has("-d --directory") ? writing("creates folders", changing(options.operands)) : copy(args, call);
  },
  rsync,
  curl,
  wget,
};
