// Times everything through the door that users take, each beside its plain alternative, and prints one table.
//   node bench/speed.mjs SMALL_REPOSITORY LARGE_REPOSITORY [--only REGEXP] [--copies N]
// `--only` keeps the rows whose "door: call" matches, as in `--only '^Pi:|nav find'`. `--copies` repeats the large
// repository's files. A `-` in place of a repository leaves that size out.
// Both repositories are cloned first, so they are left as they were. Needs universal-ctags.
import { parseArgs } from "node:util";
import { report } from "./measure.mjs";
import { timeAdapters } from "./speed/adapters.mjs";
import { timeCommands } from "./speed/commands.mjs";
import { timeLibraries } from "./speed/libraries.mjs";
import { timeLongInputs } from "./speed/long-inputs.mjs";
import { openProject, SIZES } from "./speed/project.mjs";
import { timeSync } from "./speed/sync.mjs";
import { createTable } from "./speed/table.mjs";
import { timeMcp, timePi } from "./speed/tools.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, copies: { type: "string", default: "1" } },
});
if (positionals.length !== 2) throw new Error("Give the folders of a small and a large git repository.");

const table = createTable(new RegExp(values.only));
const described = [];
for (const [size, source] of Object.entries({ small: positionals[0], large: positionals[1] })) {
  if (source === "-") continue;
  const project = await openProject(source, SIZES[size], size === "large" ? Number(values.copies) : 1);
  described.push(`${size}: ${project.description}`);
  for (const part of [timeLongInputs, timeLibraries, timeMcp, timePi, timeCommands, timeAdapters, timeSync]) {
    await part(project, (name) => table.door(name, size));
  }
  project.close();
}
report("Medians, in milliseconds unless a row says otherwise", table.rows());
console.log(`\n${described.join("\n")}`);
