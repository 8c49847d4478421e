// Everyday commands on stores of a usual size, and of ten times that.
import { execFileSync } from "node:child_process";
import { fileNotebookStorage, openNotebook } from "@x/handoff";
import { createHarness } from "@x/harness";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

const USUAL = { captures: 2000, decisions: 200, handoffs: 20 };
const COMMANDS = [
  "run -- true",
  "out list",
  "out history build",
  "out recap",
  "dec search cache",
  "dec add --context Queue --choice A --choice B --decision 1 --maker agent",
  "note list --task task-1",
  "stats",
  "doctor",
];

async function fill(times) {
  const [cwd, home] = [scratch(), scratch()];
  execFileSync("git", ["init", "--quiet"], { cwd });
  const { libraries, workspace, close } = createHarness({ cwd, home });
  const [captures, decisions, handoffs] = await Promise.all([
    libraries.captures(),
    libraries.decisions(),
    libraries.handoffs(),
  ]);
  for (let at = 0; at < USUAL.captures * times; at++) {
    await captures.ingest({ command: `task ${at % 50}`, intent: `build ${at}`, output: `done ${at}\n`, exitCode: 0 });
  }
  for (let at = 0; at < USUAL.decisions * times; at++) {
    const choices = [{ text: `Cache part${at}` }, { text: `Recompute part${at}` }];
    decisions.add({ context: `How to serve part${at}`, choices, chosen: 1, maker: "agent" });
  }
  for (let at = 0; at < USUAL.handoffs * times; at++) {
    const task = `task-${at}`;
    const notebook = openNotebook({ storage: fileNotebookStorage({ dir: workspace.stateDir, task }) });
    notebook.write("findings", "A finding.\n".repeat(200));
    handoffs.save({ task, worktree: cwd, brief: "Go on." }, notebook);
  }
  await close();
  return { cwd, env: { ...process.env, WAYMARK_HOME: home } };
}

const [usual, large] = [await fill(1), await fill(10)];
const rows = [];
for (const command of COMMANDS) {
  const call = (options) => () => node([BIN, ...command.split(" ")], options);
  const times = await compare({ usual: call(usual), large: call(large) }, { runs: 3 });
  rows.push({ command: command.split(" --")[0], "usual, ms": times.usual, "ten times, ms": times.large });
}
report(`Whole process; usual is ${JSON.stringify(USUAL)}`, rows);
