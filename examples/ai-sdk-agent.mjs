// An agent on the Vercel AI SDK.
// After `npm run setup`: node examples/ai-sdk-agent.mjs. The lines marked "Waymark" are all that it adds.
import { createOpenAI } from "@ai-sdk/openai";
import { stepCountIs, streamText, tool } from "ai";
import { withWaymark } from "waymark/ai-sdk"; // Waymark
import { z } from "zod";
import { provider, question, shell } from "./stand-ins.mjs";

const gpt = createOpenAI(provider).chat("gpt-5.5");
const bash = tool({
  description: "Run a shell command",
  inputSchema: z.object({ command: z.string() }),
  execute: shell,
});

const { model, tools, waymark } = withWaymark({ model: gpt, tools: { bash }, typed: true }); // Waymark
const { textStream } = streamText({ model, tools, prompt: question, stopWhen: stepCountIs(20) });
for await (const text of textStream) process.stdout.write(text);
await waymark.close(); // Waymark
