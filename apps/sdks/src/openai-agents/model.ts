// What is sent is changed inside the model, where no session sees it.
import type { AgentInputItem, Model, ModelRequest } from "@openai/agents";
import type { Loop } from "@x/harness";
import { textIn } from "../content.ts";
import { joined } from "../open.ts";
import { overriding } from "../overriding.ts";
import { FORMAT, isOwnCall } from "./messages.ts";

interface Answer {
  output: ReadonlyArray<{ type?: string; content?: unknown }>;
  usage: { inputTokens: number; outputTokens: number };
}

/** A history that the provider keeps is not ours to see, and only the new items are here. */
const isKeptByProvider = (request: ModelRequest): boolean =>
  Boolean(request.previousResponseId ?? request.conversationId);

export function modelWith(loop: Loop, model: Model): Model {
  // A model has no public name, but OpenAI's own and the AI SDK's keep one in these fields.
  const { _model, modelId } = model as { _model?: unknown; modelId?: unknown };
  const name = [_model, modelId].find((each) => typeof each === "string");

  async function prepared(request: ModelRequest): Promise<ModelRequest> {
    const { input, signal } = request;
    const items: AgentInputItem[] = typeof input === "string" ? [FORMAT.userMessage(input)] : input;
    const tools = request.tools.map((tool) => tool.name);
    const { system, messages } = await loop.beforeRequest(items, FORMAT, { model: name, tools, signal });
    const systemInstructions = joined(request.systemInstructions, system) || undefined;
    return { ...request, systemInstructions, input: isKeptByProvider(request) ? input : messages };
  }

  function replied({ output, usage }: Answer): Promise<void> {
    const texts = output.filter(({ type }) => type === "message").map(({ content }) => textIn(content));
    const counts = { input: usage.inputTokens, output: usage.outputTokens };
    return loop.afterReply({ text: texts.join("\n"), hasCalls: output.some(isOwnCall), usage: counts });
  }

  return overriding(model, {
    async getResponse(request) {
      const response = await model.getResponse(await prepared(request));
      await replied(response);
      return response;
    },
    async *getStreamedResponse(request) {
      for await (const event of model.getStreamedResponse(await prepared(request))) {
        if (event.type === "response_done") await replied(event.response);
        yield event;
      }
    },
  });
}
