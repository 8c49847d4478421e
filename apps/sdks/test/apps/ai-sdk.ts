import { withWaymark } from "@x/sdks/ai-sdk";
import { PNG, SYSTEM } from "./common.ts";

/** An app on one major of `ai`. */
export const aiSdkApp =
  (ai, createOpenAI, isNextMajor) =>
  ({ fetch, tools: own, options, stream }) => {
    const image = isNextMajor
      ? { type: "file", mediaType: "image/png", data: { type: "data", data: PNG } }
      : { type: "image-data", mediaType: "image/png", data: PNG };

    function toolOf({ name, schema, run, needsApproval, hasImage, summary }) {
      const withImage = ({ output }) => ({ type: "content", value: [{ type: "text", text: output }, image] });
      const toModelOutput = hasImage ? withImage : summary && (() => ({ type: "text", value: summary }));
      return [name, ai.tool({ description: name, inputSchema: schema, execute: run, needsApproval, toModelOutput })];
    }

    const openai = createOpenAI({ apiKey: "none", fetch });
    const plain = { model: openai("gpt-5.5"), tools: Object.fromEntries(own.map(toolOf)) };
    const { model, tools, waymark } = options ? withWaymark({ ...options, ...plain }) : plain;

    async function run(history, { signal, approves, see }) {
      const result = await (stream ? ai.streamText : ai.generateText)({
        model,
        tools: { ...tools, web_search: openai.tools.webSearch() },
        messages: history,
        system: SYSTEM,
        abortSignal: signal,
        stopWhen: ai.stepCountIs(30),
        onStepFinish({ content, finishReason, usage }) {
          see({ finishReason, usage });
          for (const part of content) see(part, part.toolCallId);
        },
        onError: ({ error }) => see(error),
      });
      if (stream) for await (const part of result.fullStream) see(part.type, part.toolCallId ?? "stream");
      signal?.throwIfAborted();
      const added = isNextMajor ? await result.responseMessages : (await result.response).messages;
      const { inputTokens, outputTokens } = await result.totalUsage;
      const usage = { input: inputTokens, output: outputTokens };
      const waiting = (await result.content).filter(({ type }) => type === "tool-approval-request");
      if (waiting.length === 0) return { history: [...history, ...added], text: await result.text, usage };

      const content = waiting.map(({ approvalId }) => ({
        type: "tool-approval-response",
        approvalId,
        approved: approves,
      }));
      const rest = await run([...history, ...added, { role: "tool", content }], { signal, approves, see });
      return { ...rest, usage: { input: usage.input + rest.usage.input, output: usage.output + rest.usage.output } };
    }
    return { waymark, run };
  };
