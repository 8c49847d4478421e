import { parseOptions } from "../options.ts";
import { type Arg, destructive, each, type Rule, readOnly, type Stake, unknown, writing } from "../rule.ts";
import { foundBy } from "./find.ts";

/** Destinations that are not files. */
export const NO_FILE = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

const filesIn = (args: Arg[], valued = ""): Stake => ({ kind: "files", paths: parseOptions(args, valued).operands });

const database: Rule = (args, { stdin }) =>
  [...args, ...(stdin ? [stdin] : [])].some(({ value }) =>
    /\b(drop\s+(table|database|schema)|truncate\s|delete\s+from|flush(all|db)|dropDatabase)/i.test(value),
  )
    ? destructive("deletes data from a database")
    : unknown("can change a database");

export const WRITERS: Record<string, Rule> = {
  ...each("touch mkdir mktemp mkfifo mknod ln link install split csplit zip patch", () =>
    writing("creates or changes files"),
  ),
  ...each("cp mv rmdir rename scp wget dos2unix unix2dos", () => writing("creates, moves or replaces files")),
  ...each("ed ex vi vim nvim nano emacs", () => writing("edits files")),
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
      ? destructive("changes access to a whole tree", { kind: "files", paths: parseOptions(args).operands.slice(1) })
      : writing("changes access"),
  ),
  truncate: (args) => destructive("cuts a file's content", filesIn(args, "-s -r --size")),
  crontab: (args) =>
    parseOptions(args).has("-r") ? destructive("deletes the schedule") : unknown("can change the schedule"),
  dd: (args) =>
    args.some((arg) => arg.value.startsWith("of=") && !NO_FILE.test(arg.value.slice(3)))
      ? destructive("overwrites its output")
      : args.every((arg) => arg.exact)
        ? readOnly()
        : unknown("could be given a file to write to"),
  rsync: (args) =>
    args.some((arg) => /^--(del|remove-source)/.test(arg.value)) && !parseOptions(args, "-e").has("-n --dry-run")
      ? destructive("deletes files")
      : writing("copies files"),
  tee: (args) =>
    parseOptions(args).operands.every((arg) => NO_FILE.test(arg.value)) ? readOnly() : writing("writes to a file"),
  curl(args) {
    const options = parseOptions(args, "-X -H -d -o -u --request");
    if (options.values("-X --request").some((arg) => /^delete$/i.test(arg.value))) return destructive("sends a DELETE");
    return options.has("-o -O --output --remote-name") ? writing("saves a download") : unknown("talks to a server");
  },
};
