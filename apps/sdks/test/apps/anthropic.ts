import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { withWaymark } from "@x/sdks/anthropic";
import { PNG, SYSTEM } from "./common.ts";

/** The runner has no approvals, so a tool that needs one asks by itself. */
function toolOf({ name, schema, run, needsApproval, hasImage, summary }, approves) {
  async function answer(args) {
    if (needsApproval && !approves) throw new Error("The person said no.");
    const value = await run(args);
    const text = summary ?? (typeof value === "string" ? value : JSON.stringify(value));
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
    return hasImage ? [{ type: "text", text }, image] : text;
  }
  return betaZodTool({ name, description: name, inputSchema: schema, run: answer });
}

export function anthropicApp({ fetch, tools: own, options, stream }) {
  const client = new Anthropic({ apiKey: "none", fetch });
  const plain = { toolRunner: (...args) => client.beta.messages.toolRunner(...args) };
  const { toolRunner, waymark } = options ? withWaymark(client, options) : plain;

  async function run(messages, { signal, approves, see }) {
    const tools = own.map((tool) => toolOf(tool, approves));
    const runner = toolRunner({ model: "m", max_tokens: 99, system: SYSTEM, tools, stream, messages }, { signal });
    const usage = { input: 0, output: 0 };
    let reply = {};
    for await (const step of runner) {
      if (stream) for await (const { type } of step) see(type, "stream");
      reply = stream ? await step.finalMessage() : step;
      see(reply);
      usage.input += reply.usage.input_tokens;
      usage.output += reply.usage.output_tokens;
    }
    return { history: runner.params.messages, text: reply.content.at(-1).text, usage };
  }
  return { waymark, run };
}
