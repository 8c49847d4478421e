// The runner has no step before a request, so the request itself is changed on its way out.
import type { Anthropic, Middleware } from "@anthropic-ai/sdk";
import type { Loop } from "@x/harness";
import { joined } from "../open.ts";
import { FORMAT } from "./messages.ts";
import { streamedReply, wholeReply } from "./reply.ts";

/** The response, ending only once `work` has, so that the runner does not go on before Waymark has seen the reply. */
function endingAfter(response: Response, work: Promise<unknown>): Response {
  // The SDK reports a stream that breaks, from its own copy.
  const done = work.then(
    () => {},
    () => {},
  );
  return new Response(response.body?.pipeThrough(new TransformStream({ flush: () => done })), response);
}

/** `offered` gives those of our tools that the runner still has. */
export function middlewareFor(loop: Loop, offered: () => readonly string[]): Middleware {
  return async (request, next, context) => {
    if (!new URL(request.url).pathname.endsWith("/messages") || typeof request.body !== "string") return next(request);
    const params = JSON.parse(request.body) as Anthropic.Beta.MessageCreateParams;
    const facts = { model: params.model, tools: offered(), signal: request.signal ?? undefined };
    const ours = await loop.beforeRequest(params.messages, FORMAT, facts);
    const system = Array.isArray(params.system)
      ? [...params.system, { type: "text", text: ours.system }]
      : joined(params.system, ours.system);
    const body = JSON.stringify({ ...params, messages: ours.messages, ...(ours.system && { system }) });
    const response = await next({ ...request, body });
    if (!response.ok) return response;
    if (!params.stream) {
      await loop.afterReply(wholeReply(await context.parse(response)));
      return response;
    }
    const reply = streamedReply(await context.parse(response));
    return endingAfter(
      response,
      reply.then((whole) => whole && loop.afterReply(whole)),
    );
  };
}
