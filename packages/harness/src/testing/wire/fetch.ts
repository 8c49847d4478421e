// A model behind `fetch`, so that any SDK's own provider can talk to it. Nothing touches the network.
import { newId } from "@x/core/internal";
import type { Model, ModelReply } from "../model.ts";
import { chat } from "./chat.ts";
import { anthropicMessages } from "./messages.ts";
import type { Answer } from "./protocol.ts";
import { responses } from "./responses.ts";

const WINDOW = 200_000;

function tokensOf({ usage }: ModelReply, body: string): Pick<Answer, "input" | "output"> {
  if (typeof usage === "object") return usage;
  return { input: Math.ceil(usage === undefined ? body.length / 4 : (usage * WINDOW) / 100), output: 1 };
}

/**
 * A `fetch` for an SDK's provider, which `model` answers. It speaks OpenAI's Responses and Chat Completions and
 * Anthropic's Messages, streamed or not. A model that throws gives status 400, which no SDK tries again.
 */
export function scriptedFetch(model: Model): typeof fetch {
  const protocols = [responses(), chat, anthropicMessages];

  async function respond(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const protocol = protocols.find(({ path }) => pathname.endsWith(path));
    if (!protocol)
      throw new Error(`A scripted model speaks Responses, Chat Completions and Messages, not ${pathname}.`);
    const text = await request.text();
    const body = JSON.parse(text);
    const reply = await model(protocol.read(body));
    const answer: Answer = {
      ...reply,
      ...tokensOf(reply, text),
      id: `reply-${crypto.randomUUID()}`,
      text: reply.text ?? "",
      calls: (reply.calls ?? []).map(({ id = newId("call_"), name, args = {} }) => ({
        id,
        name,
        json: JSON.stringify(args),
      })),
    };
    if (!body.stream) return Response.json(protocol.whole(answer));
    const headers = { "content-type": "text/event-stream" };
    return new Response(`${protocol.events(answer).join("\n\n")}\n\n`, { headers });
  }

  return async (input, init) => {
    init?.signal?.throwIfAborted();
    const response = await respond(new Request(input, init)).catch((error) => {
      const failure = { type: "error", error: { type: "invalid_request_error", message: String(error) } };
      return Response.json(failure, { status: 400 });
    });
    init?.signal?.throwIfAborted();
    return response;
  };
}
