/** One word of a command, as far as it can be known without running anything. */
export interface Arg {
  /** Without quotes. An expansion stays as it was written. */
  value: string;
  exact: boolean;
  /** It may expand to anything, an option included. */
  open: boolean;
  /** It holds a variable or a substitution, and not only a glob. */
  computed: boolean;
  /** For a word that is not exact, all that it can stand for, if the line says. Globs and a leading `~` remain. */
  patterns?: string[];
}

/** A word that stands for itself. */
export const exact = (value: string): Arg => ({ value, exact: true, open: false, computed: false });

/** Words joined by spaces, as `eval` and `ssh` join them. */
export function joined(args: readonly Arg[]): Arg {
  return {
    value: args.map((arg) => arg.value).join(" "),
    exact: args.every((arg) => arg.exact),
    open: args.some((arg) => arg.open),
    computed: args.some((arg) => !arg.exact),
  };
}

/** Whether `word` is one of the space-separated names. */
export function among(word: string | undefined, names: string): boolean {
  return word !== undefined && /^\S+$/.test(word) && ` ${names.replaceAll("\n", " ")} `.includes(` ${word} `);
}

/** A program's name without its folder or a Windows ending. */
export function programName(word: string): string {
  return word.replace(/^.*[\\/]/, "").replace(/\.(?:exe|cmd|bat)$/i, "");
}
