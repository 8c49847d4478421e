// What automatic learning adds to the hooks that start it. No model is called, since the conversation never goes idle.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hosts } from "./hosts.mjs";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

const cwd = scratch();
const { env, close } = await hosts.setUpClaude(await hosts.findClaude(), { cwd });
node([BIN, "memory", "add", "Deploys are owned by the platform team.", "--yes"], { cwd, env });
const transcript = join(scratch(), "transcript.jsonl");
writeFileSync(transcript, "");

function hook(name, learning) {
  const event = { hook_event_name: name, session_id: "s", cwd, transcript_path: transcript, source: "startup" };
  const how = {
    cwd,
    env: { ...env, WAYMARK_LEARN: learning, CLAUDE_PLUGIN_DATA: env.TMPDIR },
    input: JSON.stringify(event),
  };
  return () => node([join(dirname(BIN), "claude-hook.cjs"), name], how);
}

const rows = [];
for (const event of ["SessionStart", "Stop"]) {
  const { off, on } = await compare({ off: hook(event, "off"), on: hook(event, "on") }, { runs: 31 });
  rows.push({ event, "learning off, ms": off, "on, ms": on, "added, ms": on - off });
}
report("Claude Code's hooks, median of 31", rows);
await close();
