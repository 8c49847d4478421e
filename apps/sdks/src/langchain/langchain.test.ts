import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { scriptedFetch, scriptedModel } from "@x/harness/testing";
import * as langchain from "langchain";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { memoryRemote } from "../../../../test/memory-remote.ts";
import { HANDOFF, NOTES } from "../../test/scripts.ts";
import { bash, gateway, IDLE, READ, scratch } from "../../test/service.ts";
import { withWaymark } from "./index.ts";

const GO = { messages: [{ role: "user", content: "Go." }] };
const toolOf = (name, run) => langchain.tool(run, { name, description: name, schema: z.object({}) });

function setUp(steps, { middleware: own = [], ...settings } = {}) {
  const scripted = scriptedModel(steps);
  const model = new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { fetch: scriptedFetch(scripted) } });
  function agentWith(options, more) {
    const { middleware, waymark } = withWaymark(options);
    onTestFinished(waymark.close);
    return { waymark, agent: langchain.createAgent({ model, ...settings, ...more, middleware: [...own, middleware] }) };
  }
  return { requests: scripted.requests, agentWith, place: scratch().place };
}

it("sends a system message of the list after a handoff", async () => {
  const { agentWith, place, requests } = setUp([HANDOFF, "Done."]);
  await agentWith(place).agent.invoke({ messages: [{ role: "system", content: "Answer in French." }, ...GO.messages] });
  expect(requests[1].system).toContain("Answer in French.");
  expect(requests[1].messages).toEqual([{ role: "user", text: expect.stringContaining("the locale") }]);
});

it("lets the app's own middleware retry a tool that throws", async () => {
  let tries = 0;
  const weather = toolOf("weather", () => (++tries < 2 ? Promise.reject(new RangeError("busy")) : "sunny"));
  const middleware = [langchain.toolRetryMiddleware({ retryOn: [RangeError], initialDelayMs: 0 })];
  const { agentWith, place, requests } = setUp([{ name: "weather" }, "Done."], { tools: [weather], middleware });
  await agentWith(place).agent.invoke(GO);
  expect(requests[1].messages.at(-1).text).toBe("sunny");
});

it.each([
  ["the provider", langchain.providerStrategy],
  ["a tool", langchain.toolStrategy],
])("counts the tokens of a structured answer, from %s", async (from, strategy) => {
  const usage = { input: 588, output: 7 };
  const asCall = ({ tools }) => ({ name: tools.at(-1).name, args: { city: "Oslo" }, usage });
  const step = from === "a tool" ? asCall : { text: '{"city":"Oslo"}', usage };
  const { agentWith, place } = setUp([step], { responseFormat: strategy(z.object({ city: z.string() })) });
  const { agent, waymark } = agentWith(place);
  expect((await agent.invoke(GO)).structuredResponse).toEqual({ city: "Oslo" });
  expect(waymark.loop.usage).toEqual(usage);
});

it("runs a child under the app's prompt and redaction, and waits for the person before its refund", async () => {
  const refunds = [];
  const tools = [toolOf("lookup", () => "mail bob@example.com"), toolOf("refund", () => String(refunds.push(7)))];
  const middleware = [
    langchain.piiMiddleware("email", { strategy: "redact", applyToToolResults: true }),
    langchain.humanInTheLoopMiddleware({ interruptOn: { refund: true } }),
  ];
  const steps = [
    gateway("spawn", { tasks: ["Refund order 7"] }),
    { name: "lookup" },
    { name: "refund" },
    "Refunded.",
    "Done.",
  ];
  const { agentWith, place, requests } = setUp(steps, { tools, middleware, systemPrompt: "Be careful." });
  async function runChild({ prompt, options }) {
    const { messages } = await agentWith(options).agent.invoke({ messages: [{ role: "user", content: prompt }] });
    return { text: messages.at(-1).text };
  }
  const { agent } = agentWith({ ...place, runChild }, { checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "1" }, recursionLimit: 99 };
  const { __interrupt__: waiting } = await agent.invoke(GO, config);
  expect([waiting[0].value.actionRequests[0].name, refunds]).toEqual(["refund", []]);
  expect(requests[2].system).toContain("Be careful.");
  expect(requests[2].messages.at(-1).text).toBe("mail [REDACTED_EMAIL]");

  await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
  expect(refunds).toEqual([7]);
  expect(requests.at(-1).messages.at(-1).text).toContain("Refunded.");
});

it("shows the question of every child that waits, and each goes on where it was, on any server", async () => {
  const removed = [];
  function model({ messages }) {
    const folder = /Clear (\w+)$/.exec(messages[0].text)?.[1];
    const last = messages.findLast(({ role }) => role === "tool")?.text;
    if (last && !last.startsWith("Stopped once")) return { text: last };
    return {
      calls: [folder ? bash(`rm -rf ${folder}`) : gateway("spawn", { tasks: ["Clear logs", "Clear uploads"] })],
    };
  }
  const gpt = new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { fetch: scriptedFetch(model) } });
  const tools = [
    langchain.tool(({ command }) => String(removed.push(command)), { name: "bash", schema: { type: "object" } }),
  ];
  async function run(options, input, more, config) {
    const { middleware, waymark } = withWaymark(options);
    const asking = langchain.humanInTheLoopMiddleware({ interruptOn: { bash: true } });
    const agent = langchain.createAgent({ model: gpt, tools, middleware: [asking, middleware], ...more });
    return agent.invoke(input, config).finally(waymark.close);
  }
  async function runChild({ prompt, options }) {
    const { messages } = await run(options, { messages: [{ role: "user", content: prompt }] });
    return { text: messages.at(-1).text };
  }
  const shared = {
    tenant: "u",
    project: "p",
    id: "1",
    cwd: "/workspace",
    files: "elsewhere",
    sync: { remote: memoryRemote() },
    runChild,
  };
  const checkpointer = new MemorySaver();
  const commandIn = ({ value }) => value.actionRequests[0].args.command;
  const asked = [];
  for (let input = GO; input && asked.length < 4; ) {
    const config = { configurable: { thread_id: "1" }, recursionLimit: 99 };
    const { __interrupt__: waiting = [] } = await run(
      { ...scratch().place, ...shared },
      input,
      { checkpointer },
      config,
    );
    asked.push(waiting.map(commandIn).sort());
    const answerTo = (each) => [
      each.id,
      { decisions: [{ type: /logs/.test(commandIn(each)) ? "approve" : "reject" }] },
    ];
    input = waiting.length > 0 && new Command({ resume: Object.fromEntries(waiting.map(answerTo)) });
  }
  // The second question follows Waymark's own stop.
  expect(asked).toEqual([["rm -rf logs", "rm -rf uploads"], ["rm -rf logs"], []]);
  expect(removed).toEqual(["rm -rf logs"]);
});

it.each([
  ["claude-opus-5-5", true],
  ["gpt-5.5", false],
])("knows from the name %s whether a result before reasoning must stay", async (name, stays) => {
  const scripted = scriptedModel([
    ...[READ, ...IDLE].map((call) => ({ calls: [call], thinking: "Let me see." })),
    "Done.",
  ]);
  const settings = { apiKey: "none", useResponsesApi: true, configuration: { fetch: scriptedFetch(scripted) } };
  const model = await langchain.initChatModel(`openai:${name}`, settings);
  const { middleware, waymark } = withWaymark({ ...scratch().place, window: 3000 });
  onTestFinished(waymark.close);
  const tools = [toolOf("read_file", () => NOTES), toolOf("clock", () => "noon")];
  await langchain.createAgent({ model, tools, middleware: [middleware] }).invoke(GO);
  expect(scripted.requests.at(-1).messages.some(({ text }) => text === NOTES)).toBe(stays);
});
