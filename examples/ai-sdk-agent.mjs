// Waymark's tools on the Vercel AI SDK. With OPENAI_API_KEY set it asks a real model (OPENAI_MODEL picks which), and that
// model can run commands in this folder. With no key, a scripted model stands in.
// After `npm run setup`: node examples/ai-sdk-agent.mjs "Why does failing-suite.mjs fail?"
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { openai } from "@ai-sdk/openai";
import { createHarness } from "@x/harness";
import { generateText, jsonSchema, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";

function standIn() {
  const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };
  const reply = (unified, part) => ({ content: [part], finishReason: { unified }, usage, warnings: [] });
  const input = JSON.stringify({ command: "node --test failing-suite.mjs" });
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const { role, content } = prompt.at(-1);
      return role === "tool"
        ? reply("stop", { type: "text", text: `The model was shown:\n${content[0].output.value}` })
        : reply("tool-calls", { type: "tool-call", toolCallId: "1", toolName: "waymark_run", input });
    },
  });
}

const model = process.env.OPENAI_API_KEY ? openai.chat(process.env.OPENAI_MODEL ?? "gpt-5.5") : standIn();
const question = process.argv[2] ?? "Why does failing-suite.mjs fail?";
const harness = createHarness({ cwd: fileURLToPath(new URL(".", import.meta.url)) });
// The SDK owns the transcript, so a handoff is saved for later instead of cutting it.
const conversation = harness.conversation({ id: randomUUID(), capabilities: { handoff: "next-compaction" } });

const actions = [...(await conversation.start()), ...(await conversation.userMessage({ text: question, typed: true }))];
const textsFor = (to, some = actions) => some.filter((action) => action.to === to).map(({ text }) => text);

const { text } = await generateText({
  model,
  system: textsFor("system").join("\n"),
  messages: [question, ...textsFor("model")].map((content) => ({ role: "user", content })),
  tools: Object.fromEntries(
    conversation.tools.map(({ name, description, parameters }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(parameters),
        execute: async (args, { abortSignal }) => (await conversation.call(name, args, { signal: abortSignal })).text,
      }),
    ]),
  ),
  stopWhen: stepCountIs(12),
});

console.log(text);
actions.push(...(await conversation.turnEnd({ settled: { lastReply: text } })));
for (const notice of textsFor("user")) console.error(notice);
await harness.close();
