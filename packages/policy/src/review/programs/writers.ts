import { exact } from "@x/core/shell";
import { lastNames, type Options, parseOptions } from "../options.ts";
import type { Arg, Rule, Stake } from "../rule.ts";
import { changing, destructive, each, NO_FILE, readOnly, unknown, writing } from "../rule.ts";
import { foundBy } from "./find.ts";

const filesIn = (args: Arg[], valued = ""): Stake => ({ kind: "files", paths: parseOptions(args, valued).operands });

const database: Rule = (args, { stdin }) =>
  [...args, ...(stdin ? [stdin] : [])].some(({ value }) =>
    /\b(drop\s+(table|database|schema)|truncate\s|delete\s+from|flush(all|db)|dropDatabase)/i.test(value),
  )
    ? destructive("deletes data from a database")
    : unknown("can change a database");

/** A program that changes the files that it is given. */
const changer =
  (reason: string, valued = ""): Rule =>
  (args) =>
    writing(reason, changing(parseOptions(args, valued).operands));

/** A formatter or a linter, which changes the files that it is given if `fixes` says so. */
const formatter =
  (fixes: (options: Options) => boolean): Rule =>
  (args) => {
    const options = parseOptions(args, "-c --config --ignore-path");
    // The whole project is formatted by its own settings, which may leave out what a rule protects.
    const writes = changing(fixes(options) ? options.operands : []).map((write) => ({
      ...write,
      deep: !/^\.\/?$/.test(write.path.value),
    }));
    return { ...unknown("is not a program that is known to only read"), writes };
  };
const unlessChecking = (options: Options): boolean => !options.has("--check --check-only --diff");

const dd: Rule = (args) => {
  const named = (key: string): Arg[] =>
    args
      .filter(({ value }) => value.startsWith(key))
      .map((arg) => ({ ...exact(arg.value.slice(key.length)), exact: arg.exact }));
  const writes = changing(named("of="), "replaces");
  if (writes.length > 0) return { ...destructive("overwrites its output"), writes };
  return args.every((arg) => arg.exact) ? readOnly(named("if=")) : unknown("could be given a file to write to");
};

export const WRITERS: Record<string, Rule> = {
  ...each("touch mkdir mkfifo mknod", changer("creates or changes files", "-d -r -t -m --date --reference --mode")),
  ...each("mktemp split csplit", () => writing("creates files")),
  ...each("rmdir dos2unix unix2dos sponge", changer("changes files")),
  ...each("ed ex vi vim nvim nano emacs", changer("edits files", "-c")),
  ...each(
    "prettier gofmt goimports biome",
    formatter((options) => options.has("-w --write")),
  ),
  ...each(
    "eslint stylelint",
    formatter((options) => options.has("--fix")),
  ),
  ...each("black isort rustfmt", formatter(unlessChecking)),
  ruff: formatter(
    (options) => options.has("--fix") || (options.operands[0]?.value === "format" && unlessChecking(options)),
  ),
  sd: (args) => writing("edits files in place", changing(parseOptions(args, "-f -n").operands.slice(2))),
  ...each("trash trash-put", (args) =>
    writing("moves files to the trash", changing(parseOptions(args).operands, "removes")),
  ),
  ...each(
    "clang-format autopep8 yapf",
    formatter((options) => options.has("-i --in-place")),
  ),
  rename: (args) => writing("renames files", changing(parseOptions(args).operands.slice(1))),
  zip(args) {
    // Every word after `-x` is left out.
    const cut = args.findIndex(({ value }) => value === "-x");
    const { operands, has } = parseOptions(cut < 0 ? args : args.slice(0, cut), "-i");
    const except = cut < 0 ? [] : lastNames(args.slice(cut + 1));
    const opens = operands.slice(1).map((path) => ({ path, deep: has("-r --recurse-paths"), except }));
    return { ...writing("writes an archive", changing(operands.slice(0, 1))), opens };
  },
  ...each("kill", () => writing("signals a process")),
  shred: (args) => destructive("erases data for good", filesIn(args, "-n -s")),
  ...each("wipefs mkfs fdisk parted dropdb", () => destructive("erases data for good")),
  ...each("pkill killall", () => destructive("ends every process that matches")),
  ...each("shutdown reboot halt poweroff", () => destructive("stops the machine")),
  ...each("psql mysql mariadb sqlite3 redis-cli mongosh", database),
  ...each("rm unlink rimraf", (args, { parent }) => {
    const isFound = parent?.program === "find" && args.every((arg) => arg.value === "{}" || arg.value.startsWith("-"));
    return destructive("deletes files", isFound ? foundBy(parent.words.slice(1)) : filesIn(args));
  }),
  ...each("chmod chown chgrp", (args) =>
    parseOptions(args).has("-R --recursive")
      ? destructive("changes access to a whole tree", {
          kind: "files",
          paths: parseOptions(args).operands.slice(1),
          keepsFiles: true,
        })
      : writing("changes access", changing(args.filter(({ value }) => !/^-[-cfvh]/.test(value)).slice(1))),
  ),
  truncate: (args) => destructive("cuts a file's content", filesIn(args, "-s -r --size")),
  crontab: (args) =>
    parseOptions(args).has("-r") ? destructive("deletes the schedule") : unknown("can change the schedule"),
  dd,
  tee(args) {
    const options = parseOptions(args);
    if (options.operands.every((arg) => NO_FILE.test(arg.value))) return readOnly();
    return writing("writes to a file", changing(options.operands, options.has("-a --append") ? "edits" : "replaces"));
  },
};
