// An agent on the Claude Agent SDK, for one user of a service. It asks a real model, so it needs ANTHROPIC_API_KEY.
// After `npm run setup`: CLAUDE_PROGRAM=$(which claude) node examples/claude-agent-sdk.mjs u42 "Why do the tests fail?"
import { query } from "@anthropic-ai/claude-agent-sdk";
import { WAYMARK_TOOLS, withWaymark } from "waymark/claude-agent-sdk"; // Waymark

const [tenant, prompt] = process.argv.slice(2);
/** @type {import("@anthropic-ai/claude-agent-sdk").Options} */
const own = { allowedTools: ["Bash", WAYMARK_TOOLS], pathToClaudeCodeExecutable: process.env.CLAUDE_PROGRAM };

const options = await withWaymark(own, { tenant }); // Waymark
for await (const message of query({ prompt, options })) {
  if (message.type === "result" && message.subtype === "success") console.log(message.result);
}
