import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { withWaymark } from "@x/sdks/langchain";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { PNG, SYSTEM } from "./common.ts";

function toolOf({ name, schema, run, hasImage, summary }) {
  const fields = { name, description: name, schema };
  if (summary) return tool((args) => [summary, run(args)], { ...fields, responseFormat: "content_and_artifact" });
  const withImage = (args) => [
    { type: "input_text", text: run(args) },
    { type: "input_image", image_url: `data:image/png;base64,${PNG}` },
  ];
  return tool(hasImage ? withImage : run, fields);
}

export function langchainApp({ fetch, tools, options, stream }) {
  const configuration = { fetch };
  const model = new ChatOpenAI({
    model: "gpt-5.5",
    apiKey: "none",
    configuration,
    maxRetries: 0,
    useResponsesApi: true,
  });
  const { middleware, waymark } = options ? withWaymark(options) : {};
  const asking = tools.filter(({ needsApproval }) => needsApproval).map(({ name }) => [name, true]);
  const agent = createAgent({
    model,
    tools: tools.map(toolOf),
    systemPrompt: SYSTEM,
    checkpointer: new MemorySaver(),
    middleware: [humanInTheLoopMiddleware({ interruptOn: Object.fromEntries(asking) }), middleware].filter(Boolean),
  });

  async function run(history, { signal, approves, see }) {
    const streamMode = stream ? ["values", "messages"] : ["values"];
    const config = { streamMode, signal, recursionLimit: 100, configurable: { thread_id: crypto.randomUUID() } };
    let input = { messages: history };
    let messages = [];
    while (input) {
      const chunks = await agent.stream(input, config);
      input = undefined;
      for await (const [mode, chunk] of chunks) {
        if (mode === "messages") see(chunk[0].content, chunk[0].tool_call_id ?? "stream");
        messages = chunk.messages ?? messages;
        const requests = chunk.__interrupt__?.[0].value.actionRequests;
        if (!requests) continue;
        see(requests);
        input = new Command({ resume: { decisions: requests.map(() => ({ type: approves ? "approve" : "reject" })) } });
      }
    }
    const counts = messages.slice(history.length).flatMap((message) => message.usage_metadata ?? []);
    const total = (name) => counts.reduce((all, each) => all + each[name], 0);
    const usage = { input: total("input_tokens"), output: total("output_tokens") };
    return { history: messages, text: messages.at(-1).text, usage };
  }
  return { waymark, run };
}
