import { exact } from "@x/core/shell";
import { type Options, parseOptions } from "../options.ts";
import type { Arg, Judgement, Rule, Stake } from "../rule.ts";
import { among, destructive, readOnly, unknown, writing } from "../rule.ts";
import { gitFiles } from "./git-files.ts";

const READING = `status log show diff blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree cat-file
  merge-base name-rev for-each-ref show-ref show-branch diff-tree diff-index diff-files whatchanged cherry range-diff
  count-objects check-ignore check-attr check-ref-format var version`;
const WRITING = `add commit merge rebase cherry-pick revert pull fetch clone init mv am apply format-patch archive bundle
  update-index gc repack pack-refs bisect sparse-checkout`;
const LIST_VALUED = "--contains --no-contains --merged --no-merged --points-at --sort --format";
const LISTING = `${LIST_VALUED} -l --list -a --all -r --remotes -v --verbose -n --show-current --color --no-color --column -i`;
const CHANGES = writing("changes the repository");

function lists(options: Options): boolean {
  return options.only(LISTING) && (options.operands.length === 0 || options.has("-l --list"));
}

const discards = (...stakes: Stake[]): Judgement => destructive("discards uncommitted work", ...stakes);
const ALL_EDITS: Stake = { kind: "edits", paths: [], staged: true };

/** A lone word may be a branch or a path. Only the repository can tell, so its edits are at stake either way. */
function checkout(args: Arg[], options: Options): Judgement {
  const { operands } = options;
  const dashes = args.findIndex(({ value }) => value === "--");
  const paths = dashes < 0 ? operands : args.slice(dashes + 1);
  const isForced = options.has("-f --force");
  if (options.has("--pathspec-from-file") || (isForced && (dashes < 0 || paths.length === 0)))
    return discards(ALL_EDITS);
  if (options.has("-b -B --orphan") || paths.length === 0) return CHANGES;
  const fromCommit = dashes < 0 ? operands.length > 1 : operands.length > paths.length;
  const stake: Stake = { kind: "edits", paths, staged: fromCommit };
  const namesPath = dashes >= 0 || fromCommit || /^\.$|[A-Za-z_]\.[a-z]{1,4}$/.test(paths[0]?.value ?? "");
  if (namesPath) return discards(stake);
  // A computed word is nearly always a branch.
  return paths[0]?.computed && !paths[0].patterns ? CHANGES : { ...CHANGES, stakes: [stake] };
}

function judge(name: string, args: Arg[]): Judgement {
  const options = parseOptions(
    args,
    among(name, "branch tag")
      ? LIST_VALUED
      : among(name, "checkout switch restore")
        ? "-b -B -c -C -s --source"
        : "-S -G -e -m -b --file",
  );
  const action = options.operands[0]?.value;
  const { operands } = options;
  const reads = options.has("--output") ? writing("writes its output to a file") : options.unlessOpen(readOnly());
  if (name === "grep" && options.has("-O --open-files-in-pager")) return unknown("runs a pager");
  if (among(name, READING)) return reads;
  switch (name) {
    case "branch":
    case "tag":
      if (options.has("-D -M") || (options.has("-d --delete") && options.has("-f --force"))) {
        return destructive("drops a branch that may be unmerged", {
          kind: "branches",
          names: options.has("-M") ? operands.slice(-1) : operands,
        });
      }
      return lists(options) ? reads : CHANGES;
    case "stash":
      if (among(action, "drop clear")) return destructive("drops stashed work");
      return among(args[0]?.value, "list show") ? reads : CHANGES;
    case "reflog":
      return among(action, "expire delete drop")
        ? destructive("drops the way back to old commits")
        : action === "write"
          ? CHANGES
          : reads;
    case "remote":
      return action === undefined || among(action, "get-url show") ? reads : CHANGES;
    case "worktree":
      if (action === "remove" && options.has("-f --force")) {
        const folders = operands.slice(1, 2);
        return discards({ ...ALL_EDITS, folders }, { kind: "untracked", paths: [], ignored: "too", folders });
      }
      return action === "list" ? reads : CHANGES;
    case "submodule":
    case "notes":
      return action === undefined || among(action, "status list show") ? reads : unknown("can change the repository");
    case "symbolic-ref":
      return options.operands.length === 1 && options.only("-q --quiet --short") ? reads : CHANGES;
    case "config": {
      const gets = options.has("-l --list --get --get-all --get-regexp") || among(action, "get list");
      const plain = options.only(
        "-l --list --get --get-all --get-regexp --global --local --system --show-origin --file",
      );
      return plain && (gets || (options.operands.length === 1 && action?.includes(".")))
        ? reads
        : writing("changes settings");
    }
    case "clean": {
      if (options.has("-n --dry-run")) return reads;
      const ignored = options.has("-x") ? "too" : options.has("-X") ? "only" : "no";
      const paths = operands.length > 0 ? operands : [exact(".")];
      return destructive("deletes untracked files", { kind: "untracked", paths, ignored });
    }
    case "reset":
      return options.has("--hard --merge") ? discards(ALL_EDITS) : CHANGES;
    case "restore": {
      const staged = options.has("-S --staged");
      return staged && !options.has("-W --worktree") ? CHANGES : discards({ kind: "edits", paths: operands, staged });
    }
    case "checkout":
      return checkout(args, options);
    case "switch":
      return options.has("-f --force --discard-changes") ? discards(ALL_EDITS) : CHANGES;
    case "rm":
      return options.has("-f --force") && !options.has("-n --dry-run --cached")
        ? discards({ kind: "edits", paths: operands, staged: true })
        : CHANGES;
    case "push":
      if (options.has("-n --dry-run")) return unknown("talks to a remote");
      return options.has("-f -d --force --force-with-lease --delete --mirror --prune") ||
        options.operands.some(({ value }) => /^[+:]/.test(value))
        ? destructive("rewrites or deletes history on a remote")
        : writing("changes a remote");
    case "filter-branch":
    case "filter-repo":
    case "prune":
      return destructive("rewrites or drops history");
    default:
      return among(name, WRITING) ? CHANGES : unknown("is not a git command that is known to only read");
  }
}

export const git: Rule = (args, call) => {
  const global = parseOptions(args, "-C -c --git-dir --work-tree --namespace", true);
  const [name, ...rest] = global.operands;
  if (!name) return global.only("--version -v") ? readOnly() : unknown("has no command");
  if (rest.length === 1 && among(rest[0]?.value, "--help -h") && name.exact) return unknown("prints help");
  const own = name.exact ? judge(name.value, rest) : unknown("has a computed command");
  const moves = (stake: Stake): Stake => ({ ...stake, folders: [...global.values("-C"), ...(stake.folders ?? [])] });
  const files = gitFiles(name.value, rest, call, global.values("-C"));
  const judgement = {
    ...own,
    ...files,
    stakes: global.has("--git-dir --work-tree") ? undefined : own.stakes?.map(moves),
  };
  const plain =
    global.only("-C -c -P --no-pager --git-dir --work-tree --no-optional-locks --literal-pathspecs") &&
    global.values("-c").every(({ value }) => /^(color\.\w+=\w+|core\.quotepath=\w+|core\.pager=cat)$/i.test(value));
  return plain || judgement.effect !== "read-only"
    ? judgement
    : { ...files, ...unknown("has a setting that can run a program") };
};
