// An agent on OpenAI's Agents SDK, with children that run through the same agent.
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
const coder = new Agent({ name: "Coder", instructions: "You are a careful coder.", model, tools: [bash] });

/** A child comes through here too, so it has the same agent, provider and context. */
async function ask(prompt, options, context, signal) {
  const { agent, callModelInputFilter, waymark } = withWaymark(coder, options); // Waymark
  const result = await run(agent, prompt, { callModelInputFilter, context, signal });
  await waymark.close(); // Waymark
  if (result.interruptions.length > 0) throw new Error(`${result.interruptions[0].name} needs a person's approval.`);
  return { text: result.finalOutput };
}

const runChild = ({ prompt, options, context, signal }) => ask(prompt, options, context.runContext.context, signal); // Waymark
const { text } = await ask(question, { typed: true, runChild }, { user: "u1" });
console.log(text);
