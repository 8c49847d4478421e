import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { scratchWorkspace, scriptedFetch } from "@x/harness/testing";
import { withWaymark } from "@x/sdks/anthropic";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { chatWith, VARIANTS } from "../test/apps/index.ts";
import { scratch } from "../test/service.ts";

const HOUR = 3_600_000;
const run = ({ path }) => Array.from({ length: 400 }, (_, n) => `${path} line ${n}`).join("\n");
const tools = [
  betaZodTool({ name: "read_file", description: "Reads", inputSchema: z.object({ path: z.string() }), run }),
];
const read = (path) => ({ thinking: `I need ${path}.`, calls: [{ name: "read_file", args: { path } }] });
const asCached = (value) => JSON.stringify(value, (key, each) => (key === "cache_control" ? undefined : each));

/** A provider that signs each reply's reasoning with all that came before it, and rejects it after anything else. */
function bindingProvider() {
  const provider = { script: [], requests: [], fetch };
  const boundTo = new Map();
  const scripted = scriptedFetch(() => {
    const reply = provider.script.shift();
    boundTo.set(reply.thinking, asCached(provider.requests.at(-1)));
    return reply;
  });
  async function fetch(url, init) {
    const { messages } = JSON.parse(init.body);
    for (const [at, { content }] of messages.entries()) {
      const { thinking } = content[0];
      if (thinking && boundTo.get(thinking) !== asCached(messages.slice(0, at))) {
        return Response.json({ error: { message: "bound to a different conversation" } }, { status: 400 });
      }
    }
    provider.requests.push(messages);
    return scripted(url, init);
  }
  return provider;
}

function storeInMemory() {
  const stored = [];
  return {
    async exchange({ after, lines }) {
      stored.push(...lines.filter((line) => !stored.some(({ log, key }) => log === line.log && key === line.key)));
      return { lines: stored.slice(after), position: stored.length };
    },
  };
}

it("folds for a model that binds its reasoning, and another server sends the same bytes and can fetch the fold", async () => {
  const provider = bindingProvider();
  const remote = storeInMemory();
  let now = 0;
  let messages = [];
  async function sendFromNewServer(content, ...replies) {
    const { cwd, home, env, remove } = scratchWorkspace();
    onTestFinished(remove);
    const sync = { remote, user: "u1", project: "shop" };
    const client = new Anthropic({ apiKey: "none", fetch: provider.fetch });
    const options = { cwd, home, env, sync, id: "chat", clock: () => new Date(now) };
    const { toolRunner, waymark } = withWaymark(client, options);
    provider.script.push(...replies);
    const request = { model: "claude-opus-5-5", max_tokens: 99, tools };
    const runner = toolRunner({ ...request, messages: [...messages, { role: "user", content }] });
    await runner;
    messages = runner.params.messages;
    await waymark.close();
    return provider.requests.at(-1);
  }

  await sendFromNewServer("Read both.", read("a.txt"), read("AGENTS.md"), { thinking: "That is all.", text: "Read." });
  now += HOUR;
  const folded = await sendFromNewServer("Now b.", read("b.txt"), { thinking: "Done again.", text: "Read b." });
  expect(asCached(folded)).toMatch(/<waymark-folded>.*AGENTS\.md line 399.*"Read\.".*I need b\.txt/);
  expect(asCached(folded)).not.toMatch(/a\.txt line|I need AGENTS|That is all/);
  expect(asCached(messages)).toMatch(/I need a\.txt.*a\.txt line 399/);

  const id = /with id (\w+)/.exec(asCached(folded))[1];
  const fetchBack = { calls: [{ name: "waymark_output", args: { id, search: "line 77" } }] };
  const later = await sendFromNewServer("What is on line 77?", fetchBack, { text: "That." });
  expect(asCached(later.slice(0, folded.length))).toBe(asCached(folded));
  expect(asCached(later.at(-1))).toContain("a.txt line 77");
});

it("folds no call that came with something that a capture cannot hold", async () => {
  const { cwd, home, env, remove } = scratchWorkspace();
  onTestFinished(remove);
  const exchange = (path, { inReply = [], inResult = [], beside = [] } = {}) => {
    const content = [{ type: "text", text: run({ path }) }, ...inResult];
    return [
      { role: "assistant", content: [...inReply, { type: "tool_use", id: path, name: "read_file", input: { path } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: path, content }, ...beside] },
    ];
  };
  const pdf = { type: "document", source: { type: "base64", media_type: "application/pdf", data: "JVBERi0x" } };
  const linked = { type: "image", source: { type: "url", url: "https://example.com/a.png" } };
  const sketch = { type: "image", source: { type: "base64", media_type: "image/png", data: "iVBORw0K" } };
  const summary = { type: "compaction", content: "The cart is mended." };
  const messages = [
    { role: "user", content: "Read them." },
    ...exchange("a", { inResult: [pdf] }),
    ...exchange("b", { inResult: [linked] }),
    ...exchange("c", { beside: [sketch] }),
    ...exchange("d", { inReply: [summary] }),
    ...exchange("plain"),
    ...["Read.", "Thanks.", "Anything else?", "Yes."].map((content, at) => ({
      role: at % 2 ? "user" : "assistant",
      content,
    })),
  ];
  const provider = bindingProvider();
  provider.script.push({ text: "Go on." });
  const client = new Anthropic({ apiKey: "none", fetch: provider.fetch });
  const { toolRunner, waymark } = withWaymark(client, { cwd, home, env });
  await toolRunner({ model: "claude-opus-5-5", max_tokens: 99, tools, messages });
  await waymark.close();
  const sent = asCached(provider.requests[0]);
  expect(sent).toContain("1 tool call of this turn left the context");
  for (const block of [pdf, linked, sketch, summary]) expect(sent).toContain(asCached(block));
});

it.each(Object.entries(VARIANTS))(
  "%s: a fold keeps the provider's own search, and what that needs",
  async (name, app) => {
    const { place } = scratch();
    const replies = [read("a.txt"), { thinking: "I must look it up.", search: "tide tables", text: "At six." }];
    const scripted = scriptedFetch(() => replies.shift() ?? { text: "Yes." });
    const bodies = [];
    const fetch = (url, init) => bodies.push(init.body) && scripted(url, init);
    let now = 0;
    const options = { ...place, bindsThinking: true, clock: () => new Date(now) };
    const own = [{ name: "read_file", schema: z.object({ path: z.string() }), run }];
    const { send, waymark } = chatWith(app, { fetch, tools: own, options });
    await send("When is high tide?");
    now += HOUR;
    await send("Are you sure?");
    await waymark.close();
    const sent = bodies.at(-1);
    expect(sent).toMatch(/1 tool call of this turn left the context/);
    expect(sent).toMatch(name.startsWith("Anthropic") ? /^(?!.*look it up).*web_search_tool_result/ : /"rs_.*"ws_/);
  },
);
