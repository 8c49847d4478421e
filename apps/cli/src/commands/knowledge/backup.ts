import { statSync } from "node:fs";
import { join } from "node:path";
import { collectBackup, formatBytes, plural, writeBackup } from "@x/core";
import { command } from "../../framework/command.ts";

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
    output: { value: "FILE", short: "o", help: "The same as FILE; by default a dated file in Waymark's home" },
  },
  run(call) {
    const { stateDir, home, id } = call.workspace;
    const backup = collectBackup(stateDir, new Date(), call.flags.global ? { home } : {});
    const output =
      call.args[0] ?? call.flags.output ?? join(home, "backups", `${id}-${backup.at.slice(0, 10)}.waymark.gz`);
    writeBackup(output, backup);
    const data = { output, files: backup.files.length + (backup.global?.length ?? 0), bytes: statSync(output).size };
    return {
      data,
      text: `Wrote ${plural(data.files, "file")} to ${output} (${formatBytes(data.bytes)}).\nIn the other clone, run: waymark restore FILE`,
    };
  },
});
