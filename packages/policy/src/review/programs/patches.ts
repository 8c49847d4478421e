// Programs that apply a patch, which is on the line or in a file.
import { patchedFiles, removedByPatch } from "@x/core/hosts";
import { type Call, exact } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, changing, each, type FileWrite, inputFileOf, type Rule, stripOf, writing } from "../rule.ts";

/** The files that a unified diff names, less `strip` folders, or else less git's `a/` and `b/`. */
export function changedByDiff(diff: string, strip?: number): FileWrite[] {
  const prefix = strip === undefined ? /^[ab]\// : new RegExp(`^(?:[^/]*/){${strip}}`);
  const headings = [...diff.matchAll(/^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm)];
  const changed = headings.flatMap(([, before = "", after = ""]) => {
    const names = [before.trim(), after.trim()].filter((name) => name !== "/dev/null");
    const paths = [...new Set(names.map((name) => name.replace(prefix, "")))].map(exact);
    return changing(paths, after.trim() === "/dev/null" ? "removes" : "edits");
  });
  const renamed = [...diff.matchAll(/^rename (from|to) ([^\r\n]+)/gm)].flatMap(([, side, name = ""]) =>
    changing([exact(name)], side === "from" ? "removes" : "edits"),
  );
  return [...changed, ...renamed];
}

/** What is changed by the patches in `files`, or else by the one on the call's input. */
export function changedByPatches(files: readonly Arg[], call: Call, strip?: number): FileWrite[] {
  const named = files.filter(({ value }) => value !== "-");
  if (named.length === 0 && call.stdin) return changedByDiff(call.stdin.value, strip);
  return (named.length > 0 ? named : inputFileOf(call)).map((file) => ({
    path: exact("."),
    how: "edits",
    listing: { kind: "patch", file, strip },
  }));
}

export const PATCHERS: Record<string, Rule> = {
  patch(args, call) {
    const options = parseOptions(args, "-p -i -d -o --strip --input --directory --output");
    if (options.has("--dry-run")) return writing("tries a patch");
    const named = changing([...options.operands.slice(0, 1), ...options.values("-o --output")]);
    const folders = options.values("-d --directory");
    const writes =
      named.length > 0
        ? named
        : changedByPatches(options.values("-i --input"), call, stripOf(options.values("-p --strip")));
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
