// An agent on the Vercel AI SDK, with children that run through the same agent.
// After `npm run setup`: node examples/ai-sdk-agent.mjs. The lines marked "Waymark" are all that it adds.
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, tool } from "ai";
import { withWaymark } from "waymark/ai-sdk"; // Waymark
import { z } from "zod";
import { provider, question, shell } from "./stand-ins.mjs";

const gpt = createOpenAI(provider).chat("gpt-5.5");
const bash = tool({
  description: "Run a shell command",
  inputSchema: z.object({ command: z.string() }),
  execute: shell,
});

/** A child comes through here too, so it has the same model, prompt, tools and limits. */
async function ask(prompt, options, abortSignal) {
  const { model, tools, waymark } = withWaymark({ ...options, model: gpt, tools: { bash } }); // Waymark
  const system = "You are a careful coder.";
  const { text, content } = await generateText({
    model,
    tools,
    system,
    prompt,
    abortSignal,
    stopWhen: stepCountIs(20),
  });
  await waymark.close(); // Waymark
  if (content.some(({ type }) => type === "tool-approval-request"))
    throw new Error("A call needs a person's approval.");
  return { text };
}

const runChild = ({ prompt, options, signal }) => ask(prompt, options, signal); // Waymark
const { text } = await ask(question, { typed: true, runChild });
console.log(text);
