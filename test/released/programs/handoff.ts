import assert from "node:assert/strict";
import * as task from "@x/handoff";
import { makeProject } from "./project.js";

const { cwd, spare } = makeProject();
const entries: task.NotebookEntry[] = [];
const storage: task.NotebookStorage = { append: (entry) => void entries.push(entry), read: () => entries };
const onDisk = task.fileNotebookStorage({ dir: spare, task: task.defaultTask(cwd) });
for (const each of [storage, onDisk, task.memoryNotebookStorage()]) {
  task.openNotebook({ storage: each }).write("plan", "Read the cart.");
  task.openNotebook({ storage: each }).write("plan", "Mend the price.", { append: true });
  assert.match(task.openNotebook({ storage: each }).read("plan").text, /Read the cart\.\s+Mend the price\./);
}
const notebook: task.Notebook = task.openNotebook({ storage });
assert.equal(notebook.setTopic("pricing", "human").accepted, true);
assert.equal(notebook.setTopic("shipping", "agent").accepted, false);
assert.match(task.renderIndex(notebook.index(), { topic: notebook.topic() }), /plan/);

const handoffs: task.Handoffs = task.openHandoffs({ dir: spare });
const draft: task.HandoffDraft = {
  task: "pricing",
  brief: "Finish [[plan]].",
  worktree: cwd,
  request: "Mend the rounding.",
  changedFiles: task.changedFiles(cwd),
  checks: [{ command: "npm test", status: "failed" }],
};
const saved: task.Handoff = handoffs.save(draft, notebook);
assert.equal(task.chooseHandoff(handoffs, { worktree: cwd }).handoff?.id, saved.id);
assert.match(task.renderHandoff(saved, { budget: 4000 }), /Mend the rounding\./);
assert.ok(task.renderHandoffLine(saved, new Date()).includes(saved.id));
const next = task.openNotebook();
const resumed = handoffs.resume(saved.id, { task: "next", notebook: next });
assert.deepEqual(resumed.restored, ["plan"]);
assert.equal(next.read("plan").text, notebook.read("plan").text);

assert.equal(task.taskFromEnv({}), undefined);
assert.equal(task.taskFromEnv({ WAYMARK_TASK: "pricing" }), "pricing");
assert.equal(task.taskFromEnv({ CODEX_SESSION_ID: "s1" }), "s1");
const pressure: task.Pressure = task.readPressure(undefined, { tokens: 60, window: 100 }, { bands: [50] });
assert.deepEqual([pressure.percent, pressure.band, typeof pressure.notice], [60, 50, "string"]);
assert.equal(task.readPressure(pressure.state, 60, { bands: [50] }).notice, undefined);
assert.deepEqual(task.chooseOldOutput([{ text: "short" }]), []);

const runChild: task.RunChild = async ({ prompt, report }: task.ChildRequest) => {
  report({ activity: "reading" });
  return { text: prompt.includes("Count the carts.") ? "Three carts." : "No task.", usage: { input: 5, output: 2 } };
};
const spawner: task.Spawner = task.createSpawner({ runChild, notebook, maxChildren: 2 });
const results: task.ChildResult[] = await spawner.spawn([{ prompt: "Count the carts.", label: "count" }]);
assert.deepEqual([results[0]?.status, results[0]?.text], ["done", "Three carts."]);
assert.match(task.renderChildResults(results), /Three carts\./);
