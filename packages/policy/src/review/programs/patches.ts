// Programs that apply a patch. Which files they change is known if the patch is on the line.
import { patchedFiles, removedByPatch } from "@x/core/hosts";
import { exact } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, changing, each, type FileWrite, type Rule, writing } from "../rule.ts";

/** The files that a unified diff names, without git's `a/` and `b/`. */
export function changedByDiff(diff: Arg | undefined): FileWrite[] {
  const named = [...(diff?.value ?? "").matchAll(/^(?:---|\+\+\+) (?:[ab]\/)?([^\t\n]+)/gm)];
  return named.flatMap(([, path = ""], at) => {
    const isDeleted = named[at + 1]?.[0].trim() === "+++ /dev/null";
    return changing([exact(path.trim())], isDeleted ? "removes" : "edits");
  });
}

export const PATCHERS: Record<string, Rule> = {
  patch(args, { stdin }) {
    const options = parseOptions(args, "-p -i -d -o --input --directory --output");
    if (options.has("--dry-run")) return writing("tries a patch");
    const named = changing([...options.operands.slice(0, 1), ...options.values("-o --output")]);
    const folders = options.values("-d --directory");
    const writes = named.length > 0 ? named : changedByDiff(stdin);
    return writing(
      "changes files",
      writes.map((write) => ({ ...write, folders })),
    );
  },
  ...each("apply_patch applypatch", (args, { stdin }) => {
    const patch = (stdin ?? args[0])?.value ?? "";
    const removed = changing(removedByPatch(patch).map(exact), "removes");
    return writing("changes files", [...changing(patchedFiles(patch).map(exact)), ...removed]);
  }),
};
