// Git has many spellings for one act. A rule about `git push main` must also hold for `git push` on that branch.

const GLOBAL_VALUED = /^(?:-C|-c|--git-dir|--work-tree|--namespace)$/;
const TAKES_TEXT = /^(?:-[a-z]*m|--message|-F|--file|--grep|-o|--push-option)$/;
const LONG_FORMS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  push: { f: "--force", n: "--dry-run", d: "--delete" },
  commit: { n: "--no-verify", a: "--all" },
  add: { A: "--all", f: "--force", n: "--dry-run" },
  clean: { f: "--force", n: "--dry-run" },
};

function spelledOut(subcommand: string, word: string): string[] {
  if (!/^-[a-zA-Z]+$/.test(word)) return [word];
  return [...word.slice(1)].map((letter) => LONG_FORMS[subcommand]?.[letter] ?? `-${letter}`);
}

/** A push's words, with the branches that it changes in place of its refspecs. */
function pushWords(args: readonly string[], branch: string | undefined): string[] {
  const options = args.filter((word) => word.startsWith("-")).map((word) => (word === "--mirror" ? "--all" : word));
  const [remote = "origin", ...refspecs] = args.filter((word) => !word.startsWith("-"));
  const pushesCurrent = refspecs.length === 0 && !options.includes("--tags");
  const destinations = (pushesCurrent ? ["HEAD"] : refspecs).flatMap((refspec) => {
    const name = refspec.replace(/^.*:|^\+/, "").replace(/^refs\/heads\//, "");
    const isCurrent = name === "HEAD" || name === "@" || /--show-current|--abbrev-ref/.test(name);
    return isCurrent ? (branch ?? []) : name;
  });
  const isForced = refspecs.some((refspec) => refspec.startsWith("+"));
  return [remote, ...destinations, ...options, ...(isForced ? ["--force"] : [])];
}

/** Whether a subcommand that can change things only shows them, as `git stash list` and a bare `git tag` do. */
function onlyLists(subcommand: string, words: readonly string[]): boolean {
  const [action] = words.filter((word) => !word.startsWith("-"));
  if (/^(?:tag|branch)$/.test(subcommand)) return action === undefined || words.includes("-l");
  if (subcommand === "stash") return action === "list" || action === "show";
  return /^(?:worktree|submodule|remote|notes)$/.test(subcommand) && /^(?:list|show|status)$/.test(action ?? "list");
}

/** The arguments of git, from its subcommand on, without messages and with options spelled one way. */
export function gitWords(args: readonly string[], branch: string | undefined, isPattern: boolean): string[] {
  const start = args.findIndex((word, at) => !word.startsWith("-") && !GLOBAL_VALUED.test(args[at - 1] ?? ""));
  if (start < 0) return [...args];
  const [subcommand = "", ...given] = args.slice(start);
  const withoutText = given.filter((_, at) => !TAKES_TEXT.test(given[at - 1] ?? ""));
  const words = withoutText.flatMap((word) => spelledOut(subcommand, word));
  if (isPattern) return [subcommand, ...words];
  if (subcommand === "push") return [subcommand, ...pushWords(words, branch)];
  if (onlyLists(subcommand, words)) return [subcommand, ...words, "--list"];
  const addsEverything = subcommand === "add" && words.includes("--all") && words.every((word) => word.startsWith("-"));
  return [subcommand, ...words, ...(addsEverything ? ["."] : [])];
}
