import { join } from "node:path";
import { collectBackup, encodeBackup, formatBytes, newId, plural } from "@x/core/internal";
import { command } from "../../framework/command.ts";
import { FORCE, saveOutputs } from "../../framework/output-file.ts";

export default command({
  summary: "Write this repository's lasting state to one file",
  effect: "writes",
  usage: "[FILE]",
  arity: [0, 1],
  details:
    "It holds memory with its evidence, decisions, notebooks, settings and trust, and is not encrypted.\nCaptures and caches are left out.",
  example: "waymark backup ~/project.waymark.gz",
  options: {
    global: { help: "Also take global memory, which `restore` then merges into the other home's" },
    output: { value: "FILE", short: "o", help: "The same as FILE; by default a new, dated file in Waymark's home" },
    ...FORCE,
  },
  run(call) {
    const { stateDir, home, id, root } = call.workspace;
    const backup = collectBackup(stateDir, new Date(), { root, home: call.flags.global ? home : undefined });
    const time = backup.at.slice(0, 19).replaceAll(":", "");
    const ownName = `${id}-${time}-${newId("", 6)}.waymark.gz`;
    const output = call.args[0] ?? call.flags.output ?? join(home, "backups", ownName);
    const content = encodeBackup(backup);
    // A new clone at the same path has another id, so it cannot replace the old clone's backup.
    saveOutputs(call, `backup of ${id}`, [{ path: output, content }], { isPrivate: true });
    const data = { output, files: backup.files.length + (backup.global?.length ?? 0), bytes: content.length };
    return {
      data,
      text: `Wrote ${plural(data.files, "file")} to ${output} (${formatBytes(data.bytes)}).\nIn the other clone, run: waymark restore FILE`,
    };
  },
});
