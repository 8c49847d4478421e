// An agent on Anthropic's SDK, with children that run through the same agent.
// After `npm run setup`: node examples/anthropic-agent.mjs. The lines marked "Waymark" are all that it adds.
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { withWaymark } from "waymark/anthropic"; // Waymark
import { z } from "zod";
import { provider, question, shell } from "./stand-ins.mjs";

const inputSchema = z.object({ command: z.string() });
const bash = betaZodTool({
  name: "bash",
  description: "Run a shell command",
  inputSchema,
  run: (args) => JSON.stringify(shell(args)),
});
const client = new Anthropic(provider);
const settings = { model: "claude-opus-5-5", max_tokens: 4096, system: "You are a careful coder.", tools: [bash] };

/** A child comes through here too, so it has the same client, prompt, tools and limits. */
async function ask(prompt, options, signal) {
  const { toolRunner, waymark } = withWaymark(client, options); // Waymark
  const { content } = await toolRunner({ ...settings, messages: [{ role: "user", content: prompt }] }, { signal });
  await waymark.close(); // Waymark
  return { text: content.find((block) => block.type === "text").text };
}

const runChild = ({ prompt, options, signal }) => ask(prompt, options, signal); // Waymark
const { text } = await ask(question, { typed: true, runChild });
console.log(text);
