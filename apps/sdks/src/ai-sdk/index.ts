import type { Loop } from "@x/harness";
import {
  generateText,
  jsonSchema,
  type LanguageModelMiddleware,
  stepCountIs,
  type Tool,
  type ToolSet,
  tool,
  wrapLanguageModel,
} from "ai";
import { CHILD_STEPS, joined, openWaymark, type Waymark, type WaymarkOptions } from "../open.ts";
import { FORMAT, type Params, textOf } from "./messages.ts";

export type { Waymark, WaymarkOptions };

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

async function withOurPrompt(loop: Loop, params: Params, model: string): Promise<Params> {
  const heads = params.prompt.findIndex(({ role }) => role !== "system");
  const { system, messages } = await loop.beforeRequest(params.prompt.slice(heads), FORMAT, { model });
  const prompt = params.prompt.slice(0, heads);
  const last = prompt.pop();
  const content = joined(last?.role === "system" ? last.content : "", system);
  return {
    ...params,
    prompt: [...prompt, ...(content ? [{ ...last, role: "system" as const, content }] : []), ...messages],
  };
}

/** Middleware sees the SDK's own history at every step, whereas what `prepareStep` returns is carried forward in some versions. */
function middlewareFor(loop: Loop): LanguageModelMiddleware {
  type Usage = { inputTokens: { total: number | undefined }; outputTokens: { total: number | undefined } };
  const replied = (text: string, hasCalls: boolean, { inputTokens, outputTokens }: Usage): Promise<void> =>
    loop.afterReply({ text, hasCalls, usage: { input: inputTokens.total, output: outputTokens.total } });
  return {
    specificationVersion: "v3",
    transformParams: ({ params, model }) => withOurPrompt(loop, params, model.modelId),
    async wrapGenerate({ doGenerate }) {
      const result = await doGenerate();
      await replied(
        textOf(result.content),
        result.content.some(({ type }) => type === "tool-call"),
        result.usage,
      );
      return result;
    },
    async wrapStream({ doStream }) {
      const result = await doStream();
      let text = "";
      let hasCalls = false;
      const stream: typeof result.stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") text += part.delta;
            if (part.type === "tool-call") hasCalls = true;
            if (part.type === "finish") await replied(text, hasCalls, part.usage);
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}

/** A tool that streams gives its result last. */
async function finalValue(value: unknown): Promise<unknown> {
  if (!(typeof value === "object" && value !== null && Symbol.asyncIterator in value)) return value;
  let last: unknown;
  for await (last of value as AsyncIterable<unknown>);
  return last;
}

function guarded(loop: Loop, name: string, own: Tool): Tool {
  const { execute, toModelOutput } = own;
  if (!execute) return own;
  const replaced = new Set<string>();
  return {
    ...own,
    async execute(args, how) {
      const result = await loop.runTool({ id: how.toolCallId, name, args }, (given) => finalValue(execute(given, how)));
      if (result.text !== undefined) replaced.add(how.toolCallId);
      return result.text ?? result.value;
    },
    toModelOutput:
      toModelOutput &&
      ((made) => (replaced.has(made.toolCallId) ? { type: "text", value: made.output } : toModelOutput(made))),
  } as Tool;
}

function parts(
  { loop }: Waymark,
  model: Model,
  own: ToolSet,
): { model: ReturnType<typeof wrapLanguageModel>; tools: ToolSet } {
  const ours = loop.conversation.tools.map(({ name, description, parameters }): [string, Tool] => {
    const execute = async (args: unknown, { abortSignal }: { abortSignal?: AbortSignal }): Promise<string> =>
      (await loop.conversation.call(name, args, { signal: abortSignal })).text;
    return [name, tool({ description, inputSchema: jsonSchema(parameters), strict: false, execute })];
  });
  const theirs = Object.entries(own).map(([name, each]): [string, Tool] => [name, guarded(loop, name, each)]);
  return {
    model: wrapLanguageModel({ model, middleware: middlewareFor(loop) }),
    tools: Object.fromEntries([...theirs, ...ours]),
  };
}

/** Gives the `model` and `tools` for `generateText`, `streamText` or an agent, with Waymark inside. One call is one conversation. */
export function withWaymark({
  model,
  tools = {},
  ...options
}: WaymarkOptions & { model: Model; tools?: ToolSet }): ReturnType<typeof parts> & { waymark: Waymark } {
  const waymark = openWaymark("AI SDK", options, async (child, { prompt, signal }) => {
    const { text } = await generateText({
      ...parts(child, model, tools),
      prompt,
      abortSignal: signal,
      stopWhen: stepCountIs(CHILD_STEPS),
    });
    return text;
  });
  return { ...parts(waymark, model, tools), waymark };
}
