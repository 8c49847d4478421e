// Each SDK as its users run it, with a shell and a read tool of theirs. `send` goes on with the same history.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { ChatOpenAI } from "@langchain/openai";
import * as agents from "@openai/agents";
import * as forAi from "@x/sdks/ai-sdk";
import * as forAnthropic from "@x/sdks/anthropic";
import * as forLangchain from "@x/sdks/langchain";
import * as forAgents from "@x/sdks/openai-agents";
import * as ai from "ai";
import * as langchain from "langchain";
import OpenAI from "openai";
import { z } from "zod";

agents.setTracingDisabled(true);
const SYSTEM = "You are a coder.";

function ownTools({ cwd }) {
  const bash = ({ command }) => {
    const { stdout, stderr, status } = spawnSync("bash", ["-c", command], { cwd, encoding: "utf8" });
    return { stdout, stderr, exitCode: status };
  };
  const read = ({ path }) => readFileSync(resolve(cwd, path), "utf8");
  function write(path) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "x");
    return "Written.";
  }
  return [
    { name: "bash", description: "Runs", schema: z.object({ command: z.string() }), run: bash },
    { name: "read_file", description: "Reads", schema: z.object({ path: z.string() }), run: read },
    {
      name: "write_file",
      description: "Writes",
      schema: z.object({ path: z.string() }),
      run: ({ path }) => write(path),
    },
    { name: "stamp", description: "Stamps", schema: z.object({ where: z.string() }), run: ({ where }) => write(where) },
  ];
}

function aiSdk(fetch, options, stream) {
  const own = ownTools(options).map(({ name, description, schema, run }) => [
    name,
    ai.tool({ description, inputSchema: schema, execute: run }),
  ]);
  const gpt = createOpenAI({ apiKey: "none", fetch }).chat("m");
  const { model, tools, waymark } = forAi.withWaymark({ ...options, model: gpt, tools: Object.fromEntries(own) });
  const messages = [];
  async function send(content) {
    messages.push({ role: "user", content });
    const result = await (stream ? ai.streamText : ai.generateText)({
      model,
      tools,
      messages,
      system: SYSTEM,
      stopWhen: ai.stepCountIs(30),
    });
    messages.push(...(await result.response).messages);
    return result.text;
  }
  return { waymark, send };
}

function openaiAgents(fetch, options, stream) {
  const tools = ownTools(options).map(({ name, description, schema, run }) =>
    agents.tool({ name, description, parameters: schema, execute: run }),
  );
  const model = new agents.OpenAIChatCompletionsModel(new OpenAI({ apiKey: "none", fetch }), "m");
  const coder = new agents.Agent({ name: "Coder", instructions: SYSTEM, model, tools });
  const { agent, callModelInputFilter, waymark } = forAgents.withWaymark(coder, options);
  let history = [];
  async function send(content) {
    const result = await agents.run(agent, [...history, { role: "user", content }], {
      callModelInputFilter,
      stream,
      maxTurns: 30,
    });
    if (stream) for await (const _ of result);
    history = result.history;
    return result.finalOutput;
  }
  return { waymark, send };
}

function langchainAgent(fetch, options, stream) {
  const tools = ownTools(options).map(({ run, ...fields }) => langchain.tool(run, fields));
  const model = new ChatOpenAI({
    model: "m",
    apiKey: "none",
    configuration: { fetch },
    maxRetries: 0,
  });
  const { middleware, waymark } = forLangchain.withWaymark(options);
  const agent = langchain.createAgent({ model, tools, systemPrompt: SYSTEM, middleware: [middleware] });
  let messages = [];
  async function send(content) {
    const input = { messages: [...messages, { role: "user", content }] };
    const streamMode = stream ? ["values", "messages"] : ["values"];
    for await (const [mode, state] of await agent.stream(input, { streamMode, recursionLimit: 60 })) {
      if (mode === "values") messages = state.messages;
    }
    return messages.at(-1).text;
  }
  return { waymark, send };
}

function anthropic(fetch, options, stream) {
  const tools = ownTools(options).map(({ name, description, schema, run }) =>
    betaZodTool({ name, description, inputSchema: schema, run }),
  );
  const { toolRunner, waymark } = forAnthropic.withWaymark(new Anthropic({ apiKey: "none", fetch }), options);
  let messages = [];
  async function send(content) {
    const runner = toolRunner({
      model: "m",
      max_tokens: 99,
      system: SYSTEM,
      tools,
      stream,
      messages: [...messages, { role: "user", content }],
    });
    const reply = await runner;
    messages = runner.params.messages;
    return reply.content[0].text;
  }
  return { waymark, send };
}

export const SDKS = {
  "AI SDK": aiSdk,
  "OpenAI Agents": openaiAgents,
  LangChain: langchainAgent,
  "Anthropic's SDK": anthropic,
};
