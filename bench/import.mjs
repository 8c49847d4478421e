// Importing `waymark/harness` and starting a conversation, beside bare Node, in turns.
import { spawnSync } from "node:child_process";
import { scratchWorkspace } from "@x/harness/testing";

const { cwd, env, remove } = scratchWorkspace({ "a.js": "1" });
const entry = JSON.stringify(new URL("../dist/bin/harness.js", import.meta.url).href);
const programs = {
  bare: "",
  started: `import { createHarness } from ${entry}; await createHarness().conversation({ id: "one", toolset: "lean" }).start();`,
};
const times = { bare: [], started: [] };
for (let n = 0; n < 31; n++) {
  for (const [name, program] of Object.entries(programs)) {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { cwd, env });
    if (status !== 0) throw new Error(String(stderr));
    times[name].push(performance.now() - start);
  }
}
const [bare, started] = Object.values(times).map((taken) => taken.sort((a, b) => a - b)[15]);
console.log(`${(started - bare).toFixed(0)} ms over bare Node's ${bare.toFixed(0)} ms (target 100)`);
await remove();
