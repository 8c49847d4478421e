// How Waymark changes the size of Claude Code's requests, and what its hooks cost when they have nothing to say.
// Usage: node bench/claude.mjs [RUNS]. A real Claude Code first plays the turns, so the events are its own.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { addMemory, recorder, smallProject, timeHooks } from "./hooks.mjs";
import { hosts } from "./hosts.mjs";
import { BIN, node, report } from "./measure.mjs";

const cwd = smallProject();
const { log, hooks } = recorder(["UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolBatch", "Stop"]);
const settings = { permissions: { allow: ["Bash"] } };
const claude = await hosts.setUpClaude(await hosts.findClaude(), { cwd, settings });

async function firstRequest() {
  claude.model.script("Hello.");
  await claude.run(["-p", "Hi."]);
  const { tools, system, messages } = claude.model.requests.at(-1).body;
  const text = JSON.stringify([tools.filter((tool) => !tool.defer_loading), system, messages]);
  return { characters: text.length, tokens: countTokens(text) };
}

try {
  const without = await firstRequest();
  node([BIN, "install", "claude", "--yes"], { cwd, env: claude.env });
  const slimmed = await firstRequest();
  const setting = join(claude.env.WAYMARK_HOME, "config.json");
  writeFileSync(setting, JSON.stringify({ claude: { slimPrompt: false } }));
  const whole = await firstRequest();
  rmSync(setting);
  const rows = Object.entries({ "without Waymark": without, "with it": slimmed, "with slimPrompt: false": whole });
  report(
    "The first request, with no memory. The targets are a share of 0.70, and 650 tokens added with nothing slimmed",
    rows.map(([request, size]) => ({ request, ...size, share: size.characters / without.characters })),
  );

  addMemory(cwd, claude.env);
  const session = claude.stream(["--settings", JSON.stringify({ hooks })]);
  claude.model.script(...["git status --short", "cat a.js"].map((command) => ({ name: "Bash", args: { command } })));
  claude.model.script("Done.", "Done.");
  await session.prompt("What has changed here?");
  // A word such as "should" makes the hook look for a rule in the message.
  await session.prompt("That test should pass now.");
  await session.close();

  const data = join(claude.configDir, "plugins/data/waymark-waymark");
  const env = { ...claude.env, CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_DATA: data };
  const asTyped = (event) => (event.prompt ? { ...event, waymark: { typed: true } } : event);
  await timeHooks({ log, root: join(claude.configDir, "waymark/plugin"), cwd, env, change: asTyped });
} finally {
  await claude.close();
}
