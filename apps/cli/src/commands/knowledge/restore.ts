import { resolve } from "node:path";
import { plural, type RestoredFile, readBackup } from "@x/core/internal";
import { restore } from "@x/harness/internal";
import { command } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";

/** A line for each file that a merge changes. */
export function describeRestored(files: readonly RestoredFile[]): string {
  const lines = files
    .filter(({ action }) => action !== "unchanged")
    .map(
      ({ path, action, entries, global }) =>
        `${action === "kept" ? "kept this clone's" : action} ${global ? "global memory's " : ""}${path}${entries ? ` (${plural(entries, "entry", "entries")})` : ""}`,
    );
  return lines.join("\n") || "This repository already has all of it.";
}

export default command({
  summary: "Add a backup to this repository's state (a person only)",
  effect: "person",
  usage: "FILE",
  arity: [1, 1],
  details:
    "Histories are merged and nothing is overwritten. What was purged here stays purged.\nA backup carries approvals, settings and trust, so restore only your own.",
  example: "waymark restore ~/project.waymark.gz",
  options: {
    "dry-run": { effect: "reads", help: "Show what would change" },
    from: { value: "PATH", help: "Where the backup was made, if it is of a release that did not note that" },
  },
  async run(call) {
    const backup = readBackup(call.args[0] ?? "");
    if (call.flags.from) backup.roots = [resolve(call.flags.from)];
    let items = await restore(call.libraries, backup, { dryRun: true });
    if (!call.flags["dry-run"]) {
      await confirmPerson(call, "restore this backup", describeRestored(items));
      items = await restore(call.libraries, backup);
    }
    if (!backup.roots && backup.files.some(({ path }) => path.startsWith("notebooks/"))) {
      call.warn(
        "waymark: This backup does not say where it was made. To get that worktree's own pages, add --from PATH.",
      );
    }
    return { data: { items, omitted: 0 }, text: describeRestored(items) };
  },
});
