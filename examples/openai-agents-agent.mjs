// An agent on OpenAI's Agents SDK.
// After `npm run setup`: node examples/openai-agents-agent.mjs. The lines marked "Waymark" are all that it adds.
import { Agent, OpenAIChatCompletionsModel, run, setTracingDisabled, tool } from "@openai/agents";
import OpenAI from "openai";
import { withWaymark } from "waymark/openai-agents"; // Waymark
import { z } from "zod";
import { provider, question, shell } from "./stand-ins.mjs";

setTracingDisabled(true);
const model = new OpenAIChatCompletionsModel(new OpenAI(provider), "gpt-5.5");
const bash = tool({
  name: "bash",
  description: "Run a shell command",
  parameters: z.object({ command: z.string() }),
  execute: shell,
});
const coder = new Agent({ name: "Coder", model, tools: [bash] });

const { agent, callModelInputFilter, waymark } = withWaymark(coder, { typed: true }); // Waymark
const { finalOutput } = await run(agent, question, { callModelInputFilter }); // Waymark
console.log(finalOutput);
await waymark.close(); // Waymark
