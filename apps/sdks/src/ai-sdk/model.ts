// The model's side: what is sent is changed here, after `toModelOutput`, `activeTools` and `prepareStep` have had their say.
import type { Loop } from "@x/harness";
import { gateway, type LanguageModel, type wrapLanguageModel } from "ai";
import { joined } from "../open.ts";
import { overriding } from "../overriding.ts";
import { FORMAT, isOwnCall, type Params, textOf } from "./messages.ts";

export type Model = ReturnType<typeof wrapLanguageModel>;

/** Models of the older specification give plain numbers. */
type Count = number | undefined | { total: number | undefined };

const totalOf = (count: Count): number | undefined => (typeof count === "object" ? count.total : count);

async function prepared(loop: Loop, params: Params, model: string): Promise<Params> {
  const tools = params.tools?.map(({ name }) => name) ?? [];
  const { system, messages } = await loop.beforeRequest(params.prompt, FORMAT, {
    model,
    tools,
    signal: params.abortSignal,
  });
  if (!system) return { ...params, prompt: messages };
  const firstOther = messages.findIndex(({ role }) => role !== "system");
  const heads = firstOther < 0 ? messages.length : firstOther;
  const last = messages[heads - 1];
  // Some providers take only one system message, so ours joins the app's last.
  if (last?.role === "system") messages[heads - 1] = { ...last, content: joined(last.content, system) };
  else messages.unshift({ role: "system", content: system });
  return { ...params, prompt: messages };
}

/** A name is looked up as the SDK does it. */
function resolved(model: LanguageModel): Model {
  const provider = globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;
  return (typeof model === "string" ? provider.languageModel(model) : model) as Model;
}

/** It keeps the model's own specification version, so the SDK adapts it just as it would the original. */
export function modelWith(loop: Loop, given: LanguageModel): Model {
  const model = resolved(given);

  function replied(text: string, hasCalls: boolean, usage: { inputTokens: Count; outputTokens: Count }): Promise<void> {
    return loop.afterReply({
      text,
      hasCalls,
      usage: { input: totalOf(usage.inputTokens), output: totalOf(usage.outputTokens) },
    });
  }

  return overriding(model, {
    async doGenerate(params) {
      const result = await model.doGenerate(await prepared(loop, params, model.modelId));
      await replied(textOf(result.content), result.content.some(isOwnCall), result.usage);
      return result;
    },
    async doStream(params) {
      const result = await model.doStream(await prepared(loop, params, model.modelId));
      let text = "";
      let goesOn = false;
      const stream: typeof result.stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") text += part.delta;
            // A reply that broke off has not finished the work either.
            if (isOwnCall(part) || part.type === "error") goesOn = true;
            if (part.type === "finish") await replied(text, goesOn, part.usage);
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  });
}
