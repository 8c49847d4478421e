import { posix } from "node:path";
import type { Arg } from "./arg.ts";
import type { Call } from "./call.ts";

/** What the commands of one shell process share, and can change for those after them. */
export interface Shell {
  folder: string | undefined;
  errexit: boolean;
  pipefail: boolean;
  /** What hides the status that this shell exits with. */
  hiddenBy?: string;
}

/** Where in a command line a command stands. */
export interface Place extends Pick<Call, "via" | "parent" | "inside" | "elsewhere" | "output" | "hiddenBy"> {
  shell: Shell;
  /** `set -e` does not apply here, as in a condition. */
  ignoresErrexit?: boolean;
}

/** The path that a word names from `folder`, if both are known. */
export function pathFrom(folder: string | undefined, arg: Arg | undefined): string | undefined {
  const [only, other] = arg?.exact ? [arg.value] : (arg?.patterns ?? []);
  if (!only || other !== undefined || only === "-" || (!arg?.exact && /^~|[*?[]/.test(only))) return undefined;
  if (posix.isAbsolute(only)) return only;
  return folder === undefined ? undefined : posix.join(folder, only);
}

/** What hides the failure of a command here. Under `set -e` a failure ends its shell at once. */
export function hiderAt({ shell, ignoresErrexit, hiddenBy }: Place): string | undefined {
  return hiddenBy && shell.errexit && !ignoresErrexit ? shell.hiddenBy : hiddenBy;
}

/** The place inside a subshell, whose own status is hidden by `hider` or by whatever hides a command's here. */
export function subshell(place: Place, hider?: string): Place {
  const hiddenBy = hiderAt(place) ?? hider;
  return { ...place, hiddenBy, shell: { ...place.shell, hiddenBy } };
}

/** A place whose status is tested or dropped by `hider`, so that `set -e` does not apply. */
export function tested(place: Place, hider: string | undefined): Place {
  return { ...place, hiddenBy: hider, ignoresErrexit: true };
}

/** Applies the options of `set`, or those that a shell is started with. */
export function setOptions(shell: Shell, words: readonly string[]): void {
  for (const [at, word] of words.entries()) {
    if (word === "--") return;
    if (!/^[-+][a-zA-Z]+$/.test(word)) continue;
    const isOn = word.startsWith("-");
    const named = word.includes("o") ? words[at + 1] : undefined;
    if (word.includes("e") || named === "errexit") shell.errexit = isOn;
    if (named === "pipefail") shell.pipefail = isOn;
  }
}

/** Walks commands that may not run. An option that they turn on cannot be counted on afterwards. */
export function perhaps({ shell }: Place, walk: () => void): void {
  const { errexit, pipefail } = shell;
  walk();
  shell.errexit &&= errexit;
  shell.pipefail &&= pipefail;
}
