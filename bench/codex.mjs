// What Codex's hooks cost when they have nothing to say, against starting Node. Usage: node bench/codex.mjs [RUNS]
// A real Codex first plays one turn, so the events, the transcript and the installed plugin are its own.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hosts } from "./hosts.mjs";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

const runs = Number(process.argv[2] ?? 41);
const cwd = scratch();
execFileSync("git", ["init", "--quiet"], { cwd });
writeFileSync(join(cwd, "a.js"), "export const a = 1;\n");
const codex = await hosts.setUpCodex(await hosts.findCodex(), { cwd });
try {
  const waymark = (...args) => node([BIN, ...args], { cwd, env: codex.env });
  waymark("install", "codex", "--yes");
  for (const topic of ["Deploys", "Invoices", "Migrations", "Releases", "Alerts"]) {
    waymark("memory", "add", `${topic} are owned by the team of that name`, "--yes");
  }
  const log = join(scratch(), "events.jsonl");
  const record = [{ hooks: [{ type: "command", command: `(cat; echo) >> '${log}'` }] }];
  const hooks = { UserPromptSubmit: record, PreToolUse: record, PostToolUse: record, Stop: record };
  writeFileSync(join(codex.codexHome, "hooks.json"), JSON.stringify({ hooks }));
  const server = await codex.serve();
  await server.trustHooks(cwd);
  const lines = ["git status --short", "cat a.js", `${codex.codexHome}/waymark/waymark run -- true`];
  codex.model.script(...lines.map((cmd) => ({ name: "exec_command", args: { cmd } })), "Done.");
  const thread = await server.start({ cwd });
  await server.prompt(thread, "What has changed here?");
  // A word such as "should" makes the hook look for a rule in the message.
  codex.model.script("Done.");
  await server.prompt(thread, "That test should pass now.");
  await server.close();

  const copies = join(codex.codexHome, "plugins/cache/waymark/waymark");
  const root = join(copies, readdirSync(copies)[0]);
  const env = { ...codex.env, PLUGIN_ROOT: root, PLUGIN_DATA: join(codex.codexHome, "plugins/data/waymark-waymark") };
  const jobs = { "node -e 0": () => node(["-e", "0"], { env }) };
  for (const input of readFileSync(log, "utf8").split("\n").filter(Boolean)) {
    const { hook_event_name: name, tool_input: tool, prompt } = JSON.parse(input);
    const subject = prompt ?? tool?.command.replace(/^\S*\//, "");
    jobs[subject ? `${name}: ${subject}` : name] = () => {
      const { status, stdout, stderr } = spawnSync("/bin/sh", [join(root, "hooks/start.sh"), name], {
        cwd,
        env,
        input,
      });
      if (status !== 0 || stdout.length > 0) throw new Error(`${name} had something to say: ${stdout}${stderr}`);
    };
  }
  const times = await compare(jobs, { runs });
  report(
    `A hook with nothing to say, median of ${runs}; the target is 1.8 times the baseline`,
    Object.entries(times).map(([event, ms]) => ({ event, ms, times: ms / times["node -e 0"] })),
  );
} finally {
  await codex.close();
}
