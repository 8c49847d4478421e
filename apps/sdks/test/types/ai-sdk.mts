import { generateText, type LanguageModel, tool } from "ai";
import { withWaymark } from "waymark/ai-sdk";
import { z } from "zod";

declare const gpt: LanguageModel;
const weather = tool({ inputSchema: z.object({ city: z.string() }), execute: () => ({ degrees: 20 }) });
const { model, tools, waymark } = withWaymark({
  model: gpt,
  tools: { weather },
  runChild: async ({ prompt, context }) => ({ text: prompt + context.toolCallId }),
  onEvent(event) {
    if (event.type === "digest") event.bytesAfter.toFixed();
    // @ts-expect-error: only a stop has a reason.
    if (event.type === "cut") event.reason;
  },
});
await using _closed = waymark;

const { staticToolResults } = await generateText({ model, tools, prompt: "", activeTools: ["weather", "waymark"] });
for (const result of staticToolResults) {
  if (result.toolName !== "weather") continue;
  result.output.degrees.toFixed();
  // @ts-expect-error: the tool gives no such field.
  result.output.nonsense;
}
// @ts-expect-error: there is no such tool.
await generateText({ model, tools, prompt: "", activeTools: ["wether"] });
