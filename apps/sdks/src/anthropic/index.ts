import type { Anthropic, Middleware } from "@anthropic-ai/sdk";
import type { BetaRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import type { Loop } from "@x/harness";
import { textIn } from "../content.ts";
import { CHILD_STEPS, joined, openWaymark, type Waymark, type WaymarkOptions } from "../open.ts";
import { FORMAT } from "./messages.ts";

export type { Waymark, WaymarkOptions };

type ToolRunner = Anthropic["beta"]["messages"]["toolRunner"];
type RunnerParams = Parameters<ToolRunner>[0];
type Reply = Parameters<Loop["afterReply"]>[0];

const inputOf = (usage: Partial<Anthropic.Beta.BetaUsage>): number =>
  (usage.input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);

function replyOf({ content, usage }: Anthropic.Beta.BetaMessage): Reply {
  const hasCalls = content.some(({ type }) => type === "tool_use");
  return { text: textIn(content), hasCalls, usage: { input: inputOf(usage), output: usage.output_tokens } };
}

async function streamedReply(events: AsyncIterable<Anthropic.Beta.BetaRawMessageStreamEvent>): Promise<Reply> {
  const reply = { text: "", hasCalls: false, usage: { input: 0, output: 0 } };
  for await (const event of events) {
    if (event.type === "message_start") reply.usage.input = inputOf(event.message.usage);
    if (event.type === "message_delta") reply.usage.output = event.usage.output_tokens;
    if (event.type === "content_block_start" && event.content_block.type === "tool_use") reply.hasCalls = true;
    if (event.type === "content_block_delta" && event.delta.type === "text_delta") reply.text += event.delta.text;
  }
  return reply;
}

/** The response, ending only once `work` has, so that the runner does not go on before Waymark has seen the reply. */
function endingAfter(response: Response, work: Promise<void>): Response {
  // The SDK reports a stream that breaks, from its own copy.
  const done = work.catch(() => {});
  return new Response(response.body?.pipeThrough(new TransformStream({ flush: () => done })), response);
}

/** The runner has no step before a request, so the request itself is changed on its way out. */
function middlewareFor(loop: Loop): Middleware {
  return async (request, next, context) => {
    if (!new URL(request.url).pathname.endsWith("/messages") || typeof request.body !== "string") return next(request);
    const params = JSON.parse(request.body) as Anthropic.Beta.MessageCreateParams;
    const ours = await loop.beforeRequest(params.messages, FORMAT, { model: params.model });
    const system = Array.isArray(params.system)
      ? [...params.system, { type: "text", text: ours.system }]
      : joined(params.system, ours.system);
    const response = await next({
      ...request,
      body: JSON.stringify({ ...params, messages: ours.messages, ...(ours.system && { system }) }),
    });
    if (!response.ok) return response;
    if (params.stream) return endingAfter(response, streamedReply(await context.parse(response)).then(loop.afterReply));
    await loop.afterReply(replyOf(await context.parse(response)));
    return response;
  };
}

function guarded(loop: Loop, own: RunnerParams["tools"][number]): RunnerParams["tools"][number] {
  // A server's tool runs elsewhere, and a whole set of tools has no one name.
  if (!("parse" in own)) return own;
  const run: BetaRunnableTool["run"] = async (args, context) => {
    const result = await loop.runTool({ id: context?.toolUse.id ?? "", name: own.name, args }, (given) =>
      own.run(given, context),
    );
    const value = result.text ?? result.value;
    // The API takes only text or blocks, and a shell tool needs an object to give its status.
    return typeof value === "string" || Array.isArray(value) ? value : JSON.stringify(value);
  };
  return { ...own, run };
}

function runnerFor({ loop }: Waymark, client: Anthropic, onRun?: (params: RunnerParams) => void): ToolRunner {
  const { messages } = client.withOptions({ middleware: [...client.middleware, middlewareFor(loop)] }).beta;
  const ours = loop.conversation.tools.map(
    ({ name, description, parameters }): BetaRunnableTool => ({
      ...{ type: "custom", name, description, input_schema: parameters },
      parse: (input) => input,
      run: async (args, context) =>
        (await loop.conversation.call(name, args, { signal: context?.signal ?? undefined })).text,
    }),
  );
  const toolRunner = (params: RunnerParams, how?: Parameters<ToolRunner>[1]): unknown => {
    onRun?.(params);
    const tools = [...params.tools.map((own) => guarded(loop, own)), ...ours];
    // A thread on the server would be sent only the new messages, and could not be edited.
    return messages.toolRunner({ ...params, tools, thread: false }, how);
  };
  return toolRunner as ToolRunner;
}

/** Gives `client.beta.messages.toolRunner` with Waymark inside. One call is one conversation. */
export function withWaymark(
  client: Anthropic,
  options: WaymarkOptions = {},
): { toolRunner: ToolRunner; waymark: Waymark } {
  let latest: RunnerParams | undefined;
  const waymark = openWaymark("Anthropic SDK", options, async (child, { prompt, signal }) => {
    const params = { ...(latest as RunnerParams), messages: [FORMAT.userMessage(prompt)], max_iterations: CHILD_STEPS };
    const { content } = await runnerFor(child, client)(params, { signal });
    return textIn(content);
  });
  const toolRunner = runnerFor(waymark, client, (params) => {
    latest = params;
  });
  return { toolRunner, waymark };
}
