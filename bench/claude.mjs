// How Waymark changes the size of Claude Code's requests. Usage: node bench/claude.mjs
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { hosts } from "./hosts.mjs";
import { BIN, node, report, scratch } from "./measure.mjs";

const cwd = scratch();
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
} finally {
  await claude.close();
}
