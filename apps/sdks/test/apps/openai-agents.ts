import * as agents from "@openai/agents";
import { withWaymark } from "@x/sdks/openai-agents";
import OpenAI from "openai";
import { PNG, SYSTEM } from "./common.ts";

agents.setTracingDisabled(true);

function toolOf({ name, schema, run, needsApproval, hasImage }) {
  const withImage = (args) => [
    { type: "text", text: run(args) },
    { type: "image", image: `data:image/png;base64,${PNG}` },
  ];
  return agents.tool({
    name,
    description: name,
    parameters: schema,
    needsApproval,
    execute: hasImage ? withImage : run,
  });
}

/** An app whose agent has a model, or only names one for the runner's provider. It keeps its history in a session. */
export const agentsApp =
  ({ namesModel }) =>
  ({ fetch, tools, options, stream }) => {
    const gpt = new agents.OpenAIResponsesModel(new OpenAI({ apiKey: "none", fetch }), "gpt-5.5");
    const runner = new agents.Runner({ modelProvider: { getModel: () => gpt }, tracingDisabled: true });
    const model = namesModel ? "gpt-5.5" : gpt;
    const coder = new agents.Agent({ name: "Coder", instructions: SYSTEM, model, tools: tools.map(toolOf) });
    let listener = () => {};
    coder.on("agent_tool_start", (_context, { name }, { toolCall }) => listener(name, toolCall.callId));
    coder.on("agent_tool_end", (_context, _tool, result, { toolCall }) => listener(result, toolCall.callId));
    coder.on("agent_end", (_context, output) => listener(output));
    const { agent, callModelInputFilter, waymark } = options ? withWaymark(coder, options) : { agent: coder };
    const filtering = namesModel ? { callModelInputFilter } : {};

    async function run(history, { signal, approves, see }) {
      listener = see;
      const session = new agents.MemorySession({ initialItems: history.slice(0, -1) });
      let input = history.slice(-1);
      for (;;) {
        const result = await runner.run(agent, input, { ...filtering, session, stream, signal, maxTurns: 30 });
        if (stream) for await (const event of result) see(event.name ?? event.type, "stream");
        await result.completed;
        signal?.throwIfAborted();
        see(result.history);
        see(result.newItems.map(({ type, output }) => ({ type, output })));
        if (result.interruptions.length === 0) {
          const { inputTokens, outputTokens } = result.state.usage;
          const usage = { input: inputTokens, output: outputTokens };
          return { history: await session.getItems(), text: result.finalOutput, usage };
        }
        for (const waiting of result.interruptions) result.state[approves ? "approve" : "reject"](waiting);
        input = result.state;
      }
    }
    return { waymark, run };
  };
