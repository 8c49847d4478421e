// The files that a git command names. Putting a file back as it was last committed is not counted as changing it.
import { type Call, exact } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, among, changing, type FileUse, type FileWrite, type Judgement, stripOf } from "../rule.ts";
import { move } from "./copiers.ts";
import { changedByPatches } from "./patches.ts";

const whole = (paths: Arg[], how?: FileWrite["how"]): FileWrite[] =>
  changing(paths, how).map((write) => ({ ...write, deep: true }));
const isOtherCommit = (revision: Arg | undefined): boolean =>
  revision !== undefined && !among(revision.value, "HEAD @");

function cleanedBy(args: Arg[]): FileWrite[] {
  const given = parseOptions(args, "-e --exclude");
  const ignored = given.has("-x") ? [] : [...(given.has("-X") ? ["--ignored"] : []), "--exclude-standard"];
  const options = [...ignored, ...given.values("-e --exclude").map(({ value }) => `--exclude=${value}`)];
  const withFolders = given.has("-d") || given.operands.length > 0;
  return changing(given.operands.length > 0 ? given.operands : [exact(".")], "removes").map((write) => ({
    ...write,
    listing: { kind: "untracked", options, withFolders },
  }));
}

function changedBy(name: string, args: Arg[], call: Call): FileWrite[] {
  const options = parseOptions(args, "-b -B -s --source --output");
  const { operands } = options;
  if (options.has("-n --dry-run --check --cached")) return [];
  const dashes = args.findIndex(({ value }) => value === "--");
  switch (name) {
    case "rm":
      return whole(operands, "removes");
    case "mv":
      // Unless it is forced, git refuses to move onto a file.
      return move(options.has("-f --force") ? args : [exact("-n"), ...args]).writes ?? [];
    case "archive":
      return changing(parseOptions(args, "-o --output").values("-o --output"), "replaces");
    case "apply":
    case "am": {
      const given = parseOptions(args, "-p -C");
      if (given.has("--stat --numstat --summary") && !given.has("--apply")) return [];
      return changedByPatches(given.operands, call, stripOf(given.values("-p")));
    }
    case "clean":
      return cleanedBy(args);
    case "restore":
      return isOtherCommit(options.values("-s --source")[0]) ? whole(operands) : [];
    case "checkout": {
      const namesCommit = dashes < 0 ? operands.length > 1 : operands.length > args.length - dashes - 1;
      // Without `--`, a first word that is shaped like a file's name is one.
      const isFile = dashes < 0 && /[A-Za-z_]\.[a-z]{1,4}$|^\.$/.test(operands[0]?.value ?? "");
      return namesCommit && !isFile && isOtherCommit(operands[0]) ? whole(operands.slice(1)) : [];
    }
    default:
      return changing(options.values("--output"), "replaces");
  }
}

const EXCLUDES = /^:(?:[!^]|\(exclude\))/;

/** The files that git's pathspecs match. A glob with no folder matches at any depth. */
export function matchedBy(pathspecs: readonly Arg[]): FileUse[] {
  const left = pathspecs.filter(({ value }) => EXCLUDES.test(value));
  // `except` holds at any depth, so it cannot stand for `docs/secrets`.
  const except = left.flatMap(
    ({ value }) => /^(?:\*\*\/)?([^/]+)(?:\/\**)?$/.exec(value.replace(EXCLUDES, ""))?.[1] ?? [],
  );
  const given = pathspecs.filter((pathspec) => !left.includes(pathspec));
  return (given.length > 0 ? given : [exact(".")]).map((path) => {
    const isName = /^[^/]*\*[^/]*$/.test(path.value);
    return {
      ...(isName ? { path: exact("."), names: [path.value] } : { path }),
      deep: true,
      skipsIgnored: true,
      except,
    };
  });
}

function shownBy(name: string, args: Arg[]): Judgement["opens"] {
  if (name === "grep") {
    const options = parseOptions(args, "-e -A -B -C -m");
    const places = options.operands.slice(options.has("-e") ? 0 : 1);
    // Before `--` stand commits, and without it they cannot be told from paths but for HEAD.
    const dashes = args.findIndex(({ value }) => value === "--");
    const isPath = (arg: Arg): boolean =>
      dashes < 0 ? !/^HEAD(?:$|[~^@])/.test(arg.value) : args.indexOf(arg) > dashes;
    return matchedBy(places.filter(isPath));
  }
  if (!among(name, "show cat-file diff blame")) return [];
  const { operands } = parseOptions(args, "-e -L -n -A -B -C");
  return operands.map((arg) => ({ path: arg.value.includes(":") ? exact(arg.value.replace(/^[^:]*:/, "")) : arg }));
}

/** What `git NAME ARGS` reads and writes, after it has moved to `folders`. */
export function gitFiles(name: string, args: Arg[], call: Call, folders: Arg[]): Partial<Judgement> {
  return {
    writes: changedBy(name, args, call).map((write) => ({ ...write, folders })),
    opens: shownBy(name, args)?.map((use) => ({ ...use, folders })),
  };
}
