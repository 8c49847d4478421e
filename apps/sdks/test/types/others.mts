import type Anthropic from "@anthropic-ai/sdk";
import { Agent, run } from "@openai/agents";
import { createAgent } from "langchain";
import * as forAnthropic from "waymark/anthropic";
import { createHarness } from "waymark/harness";
import * as forLangchain from "waymark/langchain";
import * as forAgents from "waymark/openai-agents";
import { type PostgresClient, postgresStore } from "waymark/postgres";
import { z } from "zod";

declare const pool: PostgresClient;
await using remote = postgresStore(pool);
await using harness = createHarness({ tenant: "u42", project: "shop", sync: { remote } });
const answer = z.object({ city: z.string() });

const { agent, callModelInputFilter } = forAgents.withWaymark(new Agent({ name: "a", outputType: answer }), {
  harness,
});
const { finalOutput } = await run(agent, "", { callModelInputFilter });
finalOutput?.city.trim();
// @ts-expect-error: the agent's output has no such field.
finalOutput?.nonsense;

const { middleware } = forLangchain.withWaymark({ harness });
const graph = createAgent({ model: "m", responseFormat: answer, middleware: [middleware] });
const { structuredResponse } = await graph.invoke({ messages: [] });
structuredResponse.city.trim();
// @ts-expect-error: the response has no such field.
structuredResponse.nonsense;

declare const client: Anthropic;
const { toolRunner } = forAnthropic.withWaymark(client, { harness });
const params = { model: "m", max_tokens: 1, tools: [], messages: [] };
for await (const stream of toolRunner({ ...params, stream: true })) await stream.finalMessage();
// @ts-expect-error: without `stream`, each step is a whole message.
for await (const message of toolRunner(params)) await message.finalMessage();
