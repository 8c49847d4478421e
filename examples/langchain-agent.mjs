// An agent on LangChain.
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

const { middleware, waymark } = withWaymark({ typed: true }); // Waymark
const agent = createAgent({ model, tools: [bash], middleware: [middleware] }); // Waymark
const { messages } = await agent.invoke({ messages: [{ role: "user", content: question }] });
console.log(messages.at(-1).text);
await waymark.close(); // Waymark
