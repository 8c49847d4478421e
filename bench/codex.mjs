// What Codex's hooks cost when they have nothing to say, against starting Node. Usage: node bench/codex.mjs [RUNS]
// A real Codex first plays one turn, so the events, the transcript and the installed plugin are its own.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addMemory, recorder, smallProject, timeHooks } from "./hooks.mjs";
import { hosts } from "./hosts.mjs";
import { BIN, node } from "./measure.mjs";

const cwd = smallProject();
const codex = await hosts.setUpCodex(await hosts.findCodex(), { cwd });
try {
  node([BIN, "install", "codex", "--yes"], { cwd, env: codex.env });
  addMemory(cwd, codex.env);
  const { log, hooks } = recorder(["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"]);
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
  await timeHooks({ log, root, cwd, env });
} finally {
  await codex.close();
}
