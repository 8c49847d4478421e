// What the benchmarks of hook-driven hosts share: a project with some memory, and the timing of recorded events.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

export function smallProject() {
  const cwd = scratch();
  execFileSync("git", ["init", "--quiet"], { cwd });
  writeFileSync(join(cwd, "a.js"), "export const a = 1;\n");
  return cwd;
}

export function addMemory(cwd, env) {
  for (const topic of ["Deploys", "Invoices", "Migrations", "Releases", "Alerts"]) {
    node([BIN, "memory", "add", `${topic} are owned by the team of that name`, "--yes"], { cwd, env });
  }
}

/** Hooks for a host's settings that write these events to `log`. */
export function recorder(events) {
  const log = join(scratch(), "events.jsonl");
  const record = [{ hooks: [{ type: "command", command: `(cat; echo) >> '${log}'` }] }];
  return { log, hooks: Object.fromEntries(events.map((name) => [name, record])) };
}

/** Times the plugin at `root` on each recorded event, against starting Node. `change` may edit an event first. */
export async function timeHooks({ log, root, cwd, env, change = (event) => event }) {
  const runs = Number(process.argv[2] ?? 41);
  const jobs = { "node -e 0": () => node(["-e", "0"], { env }) };
  for (const line of readFileSync(log, "utf8").split("\n").filter(Boolean)) {
    const event = change(JSON.parse(line));
    const { hook_event_name: name, tool_input: tool, prompt } = event;
    const subject = prompt ?? tool?.command?.replace(/^\S*\//, "");
    const how = { cwd, env, input: JSON.stringify(event) };
    jobs[subject ? `${name}: ${subject}` : name] = () => {
      const { status, stdout, stderr } = spawnSync("/bin/sh", [join(root, "hooks/start.sh"), name], how);
      if (status !== 0 || stdout.length > 0) throw new Error(`${name} had something to say: ${stdout}${stderr}`);
    };
  }
  const times = await compare(jobs, { runs });
  report(
    `A hook with nothing to say, median of ${runs}; the target is 1.8 times the baseline`,
    Object.entries(times).map(([event, ms]) => ({ event, ms, times: ms / times["node -e 0"] })),
  );
}
