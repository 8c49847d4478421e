// An agent on Anthropic's SDK.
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
/** @type {Anthropic.Beta.BetaMessageParam[]} */
const messages = [{ role: "user", content: question }];

const { toolRunner, waymark } = withWaymark(new Anthropic(provider), { typed: true }); // Waymark
const { content } = await toolRunner({ model: "claude-opus-5-5", max_tokens: 4096, tools: [bash], messages }); // Waymark
console.log(content.find((block) => block.type === "text").text);
await waymark.close(); // Waymark
