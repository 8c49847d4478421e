// An agent on LangChain, with children that run through the same agent.
// After `npm run setup`: node examples/langchain-agent.mjs. The lines marked "Waymark" are all that it adds.
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { withWaymark } from "waymark/langchain"; // Waymark
import { z } from "zod";
import { provider, question, shell } from "./stand-ins.mjs";

const model = new ChatOpenAI({ model: "gpt-4.1", apiKey: provider.apiKey, configuration: provider });
const bash = tool(shell, {
  name: "bash",
  description: "Run a shell command",
  schema: z.object({ command: z.string() }),
});

/** A child comes through here too, so it has the same model, prompt, tools and middleware. */
async function ask(prompt, options, { context, signal }) {
  const { middleware, waymark } = withWaymark(options); // Waymark
  const agent = createAgent({
    model,
    tools: [bash],
    systemPrompt: "You are a careful coder.",
    middleware: [middleware],
  });
  const { messages } = await agent.invoke({ messages: [{ role: "user", content: prompt }] }, { context, signal });
  await waymark.close(); // Waymark
  return { text: messages.at(-1).text };
}

// If a child is interrupted to ask a person, so is its parent.
const runChild = ({ prompt, options, signal, context: { context } }) => ask(prompt, options, { context, signal }); // Waymark
const { text } = await ask(question, { typed: true, runChild }, { context: { user: "u1" }, signal: undefined });
console.log(text);
