import { type Options, parseOptions } from "../options.ts";
import { type Arg, among, destructive, type Judgement, type Rule, readOnly, unknown, writing } from "../rule.ts";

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

function judge(name: string, args: Arg[]): Judgement {
  const options = parseOptions(args, among(name, "branch tag") ? LIST_VALUED : "-S -G -e -m -b --file");
  const action = options.operands[0]?.value;
  const discards = destructive("discards uncommitted work");
  const reads = options.has("--output") ? writing("writes its output to a file") : options.unlessOpen(readOnly());
  if (name === "grep" && options.has("-O --open-files-in-pager")) return unknown("runs a pager");
  if (among(name, READING)) return reads;
  switch (name) {
    case "branch":
    case "tag":
      if (options.has("-D -M") || (options.has("-d --delete") && options.has("-f --force"))) {
        return destructive("drops a branch that may be unmerged");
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
      if (action === "remove" && options.has("-f --force")) return discards;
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
    case "clean":
      return options.has("-n --dry-run") && options.only("-n --dry-run -d -x -X -f")
        ? reads
        : destructive("deletes untracked files");
    case "reset":
      return options.has("--hard --merge") ? discards : CHANGES;
    case "restore":
      return options.has("-S --staged") && !options.has("-W --worktree") ? CHANGES : discards;
    case "checkout": {
      const paths = args.some(({ value }) => value === "--" || value === "." || /\.[a-z]{1,4}$/.test(value));
      return options.has("-f --force") || (paths && !options.has("-b")) ? discards : CHANGES;
    }
    case "switch":
    case "rm":
      return options.has("-f --force --discard-changes") ? discards : CHANGES;
    case "push":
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

export const git: Rule = (args) => {
  const global = parseOptions(args, "-C -c --git-dir --work-tree --namespace", true);
  const [name, ...rest] = global.operands;
  if (!name) return global.only("--version -v") ? readOnly() : unknown("has no command");
  const judgement = name.exact ? judge(name.value, rest) : unknown("has a computed command");
  const plain =
    global.only("-C -c -P --no-pager --git-dir --work-tree --no-optional-locks --literal-pathspecs") &&
    global.values("-c").every(({ value }) => /^(color\.\w+=\w+|core\.quotepath=\w+|core\.pager=cat)$/i.test(value));
  return plain || judgement.effect !== "read-only" ? judgement : unknown("has a setting that can run a program");
};
